package clean.menu_board;

// Correct: both plain loads run under the monitor that every store holds; the lock-free reader uses acquire.
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;

public class MenuBoard {
    private final AtomicReference<int[]> prices = new AtomicReference<>();

    synchronized void addDish(int price) {
        int[] next = new int[1];
        if (prices.getPlain() != null) {
            int[] old = prices.getPlain();
            next = Arrays.copyOf(old, old.length + 1);
        }
        next[next.length - 1] = price;
        prices.setRelease(next);
    }

    int firstPrice() {
        int[] p = prices.getAcquire();
        return p == null ? 0 : p[0];
    }

    public static void main(String[] args) throws InterruptedException {
        MenuBoard o = new MenuBoard();
        Thread other = new Thread(() -> o.addDish(7));
        other.start();
        o.firstPrice();
        other.join();
    }
}
