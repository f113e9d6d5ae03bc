package clean.postcode_key;

// Correct: each racy cache is loaded once into a local, and holds an int or an immutable String that any thread can recompute.
public final class PostcodeKey {
    private final String area = "ZX";
    private final int sector = 41;
    private int digest;
    private String text;

    int digest() {
        int d = digest;
        if (d == 0) digest = d = area.hashCode() * 31 + sector;
        return d;
    }

    String text() {
        String t;
        return (t = text) != null ? t : (text = area + sector);
    }

    public static void main(String[] args) throws InterruptedException {
        PostcodeKey o = new PostcodeKey();
        Thread other = new Thread(() -> o.digest());
        other.start();
        o.text();
        other.join();
    }
}
