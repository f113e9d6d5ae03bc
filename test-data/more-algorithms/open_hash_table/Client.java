package open_hash_table;

public final class Client {
    static void check(long spread) {
        if (spread != -1 && spread != 2) throw new AssertionError("spread " + spread);
    }

    public static void main(String[] args) throws InterruptedException {
        PriceTable table = new PriceTable(2);
        Thread feed = new Thread(() -> table.put(7, 10, 12));
        feed.start();
        check(table.widestSpread());
        check(table.spread(7));
        check(table.putIfAbsent(7, 20, 22));
        feed.join();
    }
}
