package bug.static_settings_and_done_flag;

public final class Pager {
    private static volatile Object theme;

    private static boolean loaded = false;
    private static boolean wrap = false;
    private static int rows = 24;

    public static int pagesFor(int lines) {
        load();
        return (wrap ? 2 * lines : lines) / rows + 1;
    }

    public static Object theme() { return theme; }
    public static void theme(Object t) { theme = t; }

    private static void load() {
        if (loaded) return;
        if (Boolean.getBoolean("pager.wrap")) {
            wrap = true;
        }
        String r = System.getProperty("pager.rows");
        if (r != null) {
            rows = Integer.parseInt(r);
        }
        loaded = true; // expect-pedantic: MissingRelease: 'loaded' before the earlier write
    }
}
