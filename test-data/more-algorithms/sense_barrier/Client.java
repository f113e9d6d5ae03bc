package sense_barrier;

public final class Client {
    static long theirs;

    public static void main(String[] args) throws InterruptedException {
        AllReduce barrier = new AllReduce(2);
        Thread other = new Thread(() -> theirs = barrier.sum(1, 4));
        other.start();
        long mine = barrier.sum(0, 3);
        other.join();
        if (mine != 7 || theirs != 7) throw new AssertionError(mine + " and " + theirs);
    }
}
