package fixed.dcl_plain_map;

import java.util.concurrent.ConcurrentHashMap;

public abstract class Canvas {
    private volatile ConcurrentHashMap<String, Object> layers;

    public Object layer(String name) {
        return layers == null ? null : layers.get(name);
    }

    public void layer(String name, Object content) {
        if (layers == null) {
            synchronized (this) {
                if (layers == null) {
                    layers = new ConcurrentHashMap<>(4);
                }
            }
        }
        layers.put(name, content);
    }

    public abstract void paint();
}
