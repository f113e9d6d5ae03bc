package clh_lock;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        ClhAccount account = new ClhAccount();
        Thread a = new Thread(() -> account.deposit(new ClhAccount.Ticket(), 1));
        Thread b = new Thread(() -> account.deposit(new ClhAccount.Ticket(), 2));
        a.start(); b.start();
        a.join(); b.join();
        if (account.deposit(new ClhAccount.Ticket(), 0) != 3) throw new AssertionError("lost deposit");
    }
}
