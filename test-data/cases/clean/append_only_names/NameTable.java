package clean.append_only_names;

import java.util.Arrays;

// Correct: the volatile array is loaded twice, but it only ever grows, and each copy is filled before it is stored.
public final class NameTable {
    private volatile String[] names = new String[0];

    public synchronized int add(String name) {
        String[] grown = Arrays.copyOf(names, names.length + 1);
        grown[grown.length - 1] = name;
        names = grown;
        return grown.length - 1;
    }

    public String nameOf(int id) {
        return id >= 0 && id < names.length ? names[id] : null;
    }
}
