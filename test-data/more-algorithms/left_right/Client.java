package left_right;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        LeftRightLedger ledger = new LeftRightLedger();
        Thread writer = new Thread(() -> ledger.post(5));
        writer.start();
        long seen = ledger.imbalance();
        writer.join();
        if (seen != 0) throw new AssertionError("imbalance " + seen);
    }
}
