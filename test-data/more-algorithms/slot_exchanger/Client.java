package slot_exchanger;

public final class Client {
    static String theirs;

    public static void main(String[] args) throws InterruptedException {
        Rendezvous<String> point = new Rendezvous<>();
        Thread other = new Thread(() -> theirs = point.exchange("ping"));
        other.start();
        String mine = point.exchange("pong");
        other.join();
        if (mine == null || theirs == null) throw new AssertionError(mine + " and " + theirs);
    }
}
