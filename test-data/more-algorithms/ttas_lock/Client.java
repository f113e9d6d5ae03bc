package ttas_lock;

public final class Client {
    static int theirs;

    public static void main(String[] args) throws InterruptedException {
        MappedCounter counter = new MappedCounter();
        Thread other = new Thread(() -> theirs = counter.increment());
        other.start();
        int mine = counter.tryIncrement();
        if (mine == 0) mine = counter.increment();
        int again = counter.increment();
        other.join();
        if (mine + again + theirs != 6) throw new AssertionError("lost increment");
    }
}
