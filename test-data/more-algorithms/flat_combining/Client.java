package flat_combining;

public final class Client {
    static long theirs;

    public static void main(String[] args) throws InterruptedException {
        CombiningCounter counter = new CombiningCounter(2);
        Thread other = new Thread(() -> theirs = counter.addAndGet(1, 1));
        other.start();
        long mine = counter.addAndGet(0, 1);
        other.join();
        if (mine + theirs != 3) throw new AssertionError(mine + " and " + theirs);
    }
}
