package rw_spin_lock;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        GuardedRange range = new GuardedRange();
        Thread a = new Thread(() -> range.shift(1));
        Thread b = new Thread(() -> range.shift(2));
        a.start(); b.start();
        int during = range.width();
        a.join(); b.join();
        if (during != 10 || range.width() != 10) throw new AssertionError("torn range");
    }
}
