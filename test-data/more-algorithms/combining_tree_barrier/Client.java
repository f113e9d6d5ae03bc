package combining_tree_barrier;

public final class Client {
    static long theirs;

    public static void main(String[] args) throws InterruptedException {
        TreeBarrier barrier = new TreeBarrier(2);
        Thread leaf = new Thread(() -> theirs = barrier.max(1, 9));
        leaf.start();
        long mine = barrier.max(0, 4);
        leaf.join();
        if (mine != 9 || theirs != 9) throw new AssertionError(mine + " and " + theirs);
    }
}
