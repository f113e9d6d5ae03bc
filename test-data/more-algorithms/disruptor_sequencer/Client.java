package disruptor_sequencer;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        EventRing ring = new EventRing(1);
        Thread producer = new Thread(() -> {
            ring.publish(1);
            ring.publish(10);
        });
        producer.start();
        long sum = 0;
        while (sum < 10) {
            sum += ring.drain();
            Thread.onSpinWait();
        }
        producer.join();
        if (sum != 11) throw new AssertionError("sum " + sum);
    }
}
