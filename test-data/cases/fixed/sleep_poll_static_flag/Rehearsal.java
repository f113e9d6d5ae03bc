package fixed.sleep_poll_static_flag;

public class Rehearsal {
    static final Object STAGE = new Object();

    public static void main(String[] args) {
        synchronized (STAGE) {
            new Understudy().start();
            while (Understudy.arrived == 0) {
                try {
                    Thread.sleep(50);
                } catch (InterruptedException e) {
                    return;
                }
            }
            System.out.println("curtain up");
        }
    }
}

class Understudy extends Thread {
    static volatile int arrived = 0;

    @Override public void run() {
        arrived = 1;
        synchronized (Rehearsal.STAGE) {
            System.out.println("on stage");
        }
    }
}
