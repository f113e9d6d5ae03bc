package userspace_rcu;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        RcuRoute route = new RcuRoute(1);
        Thread updater = new Thread(() -> route.update(5, 5));
        updater.start();
        int cost = route.cost(0);
        updater.join();
        if (cost != 0) throw new AssertionError("cost " + cost);
    }
}
