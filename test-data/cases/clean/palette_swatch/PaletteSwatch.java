package clean.palette_swatch;

// Correct: the array is filled before the constructor ends, is reached only through a final field and is never written again.
import java.util.concurrent.atomic.AtomicReference;

public class PaletteSwatch {
    static final class Shades {
        private final int[] rgb;
        Shades(int base) {
            rgb = new int[4];
            for (int i = 0; i < rgb.length; i++) rgb[i] = base + i;
        }
        int at(int i) { return rgb[i]; }
    }
    private final AtomicReference<Shades> shades = new AtomicReference<>();

    void choose(int base) { shades.setOpaque(new Shades(base)); }

    int darkest() {
        Shades s = shades.getOpaque();
        return s == null ? 0 : s.at(0);
    }

    public static void main(String[] args) throws InterruptedException {
        PaletteSwatch o = new PaletteSwatch();
        Thread other = new Thread(() -> o.choose(9));
        other.start();
        o.darkest();
        other.join();
    }
}
