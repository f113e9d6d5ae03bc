package bug.dialect_initialized_flag;

import java.util.Properties;

public class Dialect {
    private final Properties metadata;
    private boolean initialized;
    private String quote;
    private int maxNameLength;

    public Dialect(Properties metadata) {
        this.metadata = metadata;
    }

    private void ensureInitialized() {
        if (initialized) {
            return;
        }
        synchronized (this) {
            if (!initialized) {
                quote = metadata.getProperty("quote", "`");
                maxNameLength = Integer.parseInt(metadata.getProperty("maxName", "64"));
                initialized = true; // expect: MissingRelease: another thread may see this store to 'initialized' before the earlier write
            }
        }
    }

    public String identifier(String name) {
        ensureInitialized();
        return quote + name.substring(0, Math.min(name.length(), maxNameLength)) + quote;
    }
}
