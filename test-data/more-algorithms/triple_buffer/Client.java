package triple_buffer;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        TripleBuffer buffer = new TripleBuffer();
        Thread writer = new Thread(() -> {
            for (int i = 1; i <= 3; i++) buffer.write(i, i);
        });
        writer.start();
        int first = buffer.readDifference();
        int second = buffer.readDifference();
        writer.join();
        if (first != 0 || second != 0) throw new AssertionError("torn frame");
    }
}
