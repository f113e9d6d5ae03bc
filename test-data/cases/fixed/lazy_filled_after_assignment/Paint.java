package fixed.lazy_filled_after_assignment;

import java.util.HashMap;
import java.util.Map;

public class Paint {
    private final String hue;
    private final boolean gloss;
    private transient volatile Map<String, Object> traits;

    public Paint(String hue, boolean gloss) {
        this.hue = hue;
        this.gloss = gloss;
    }

    private Map<String, Object> traits() {
        Map<String, Object> t = traits;
        if (t == null) {
            t = new HashMap<>();
            t.put("hue", hue);
            if (gloss) {
                t.put("finish", "gloss");
            }
            traits = t;
        }
        return t;
    }

    public Object trait(String key) { return traits().get(key); }

    public String describe() {
        Map<String, Object> t = traits();
        synchronized (t) {
            return t.toString();
        }
    }
}
