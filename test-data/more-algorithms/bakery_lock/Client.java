package bakery_lock;

public final class Client {
    static int first, second;

    public static void main(String[] args) throws InterruptedException {
        BakeryJournal journal = new BakeryJournal(2);
        Thread a = new Thread(() -> first = journal.append(0, 10));
        Thread b = new Thread(() -> second = journal.append(1, 20));
        a.start(); b.start();
        a.join(); b.join();
        if (first == second) throw new AssertionError("same position");
    }
}
