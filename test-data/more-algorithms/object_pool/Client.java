package object_pool;

public final class Client {
    static int second, third;

    public static void main(String[] args) throws InterruptedException {
        EncoderPool pool = new EncoderPool(2);
        Thread a = new Thread(() -> second = pool.encode(2) + pool.encode(2));
        Thread b = new Thread(() -> third = pool.encode(3));
        a.start(); b.start();
        int first = pool.encode(1);
        a.join(); b.join();
        if (first != 1 || second != 4 || third != 3) throw new AssertionError("dirty encoder");
    }
}
