package bip_buffer;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        BipBuffer buffer = new BipBuffer(2);
        Thread writer = new Thread(() -> {
            while (!buffer.write(new byte[] {1, 2})) Thread.onSpinWait();
            while (!buffer.write(new byte[] {3})) Thread.onSpinWait();
        });
        writer.start();
        for (int expected = 1; expected <= 3; Thread.onSpinWait()) {
            for (byte got : buffer.read()) {
                if (got != expected++) throw new AssertionError("got " + got);
            }
        }
        writer.join();
    }
}
