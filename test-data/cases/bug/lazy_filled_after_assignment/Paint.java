package bug.lazy_filled_after_assignment;

import java.util.HashMap;
import java.util.Map;

public class Paint {
    private final String hue;
    private final boolean gloss;
    private transient Map<String, Object> traits;

    public Paint(String hue, boolean gloss) {
        this.hue = hue;
        this.gloss = gloss;
    }

    private Map<String, Object> traits() {
        if (traits == null) {
            traits = new HashMap<>(); // expect-pedantic: MissingRelease: the new object in 'traits' before // expect-pedantic: WriteAfterPublish: is filled only after this store
            traits.put("hue", hue);
            if (gloss) {
                traits.put("finish", "gloss");
            }
        }
        return traits; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }

    public Object trait(String key) { return traits().get(key); }

    public String describe() {
        Map<String, Object> t = traits();
        synchronized (t) {
            return t.toString();
        }
    }
}
