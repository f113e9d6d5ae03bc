package bug.dcl_plain_map;

import java.util.concurrent.ConcurrentHashMap;

public abstract class Canvas {
    private ConcurrentHashMap<String, Object> layers;

    public Object layer(String name) {
        return layers == null ? null : layers.get(name); // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }

    public void layer(String name, Object content) {
        if (layers == null) {
            synchronized (this) {
                if (layers == null) {
                    layers = new ConcurrentHashMap<>(4); // expect: MissingRelease: the new object in 'layers' before
                }
            }
        }
        layers.put(name, content);
    }

    public abstract void paint();
}
