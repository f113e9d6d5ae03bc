package the_deque;

public final class Client {
    static Runnable stolen;

    public static void main(String[] args) throws InterruptedException {
        TheDeque deque = new TheDeque(2);
        Thread thief = new Thread(() -> stolen = deque.steal());
        thief.start();
        deque.push(() -> {});
        Runnable popped = deque.pop();
        thief.join();
        if ((popped == null) == (stolen == null)) throw new AssertionError("lost or taken twice");
    }
}
