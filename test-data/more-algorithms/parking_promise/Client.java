package parking_promise;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        Promise<String> promise = new Promise<>();
        Thread worker = new Thread(() -> promise.complete("done"));
        worker.start();
        if (promise.getNow("pending") == null) throw new AssertionError("done without a value");
        if (promise.join() == null) throw new AssertionError("no value");
        worker.join();
    }
}
