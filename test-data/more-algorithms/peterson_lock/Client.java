package peterson_lock;

public final class Client {
    static int left, right;

    public static void main(String[] args) throws InterruptedException {
        PetersonSequence sequence = new PetersonSequence();
        Thread a = new Thread(() -> left = sequence.next(0) + sequence.next(0));
        Thread b = new Thread(() -> right = sequence.next(1));
        a.start(); b.start();
        a.join(); b.join();
        if (left + right != 6) throw new AssertionError("duplicate serial");
    }
}
