package vyukov_mpmc;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        BoundedQueue<Integer> queue = new BoundedQueue<>(2);
        Thread producer = new Thread(() -> {
            for (int i = 1; i <= 3; i++) {
                while (!queue.offer(i)) Thread.onSpinWait();
            }
        });
        producer.start();
        for (int i = 1; i <= 3; i++) {
            Integer got;
            while ((got = queue.poll()) == null) Thread.onSpinWait();
            if (got != i) throw new AssertionError("got " + got);
        }
        producer.join();
    }
}
