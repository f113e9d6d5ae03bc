package fixed.static_settings_and_done_flag;

public final class Pager {
    private static volatile Object theme;

    private record Options(boolean wrap, int rows) { }
    private static Options options;

    public static int pagesFor(int lines) {
        Options o = load();
        return (o.wrap() ? 2 * lines : lines) / o.rows() + 1;
    }

    public static Object theme() { return theme; }
    public static void theme(Object t) { theme = t; }

    private static Options load() {
        Options o = options;
        if (o != null) return o;
        String r = System.getProperty("pager.rows");
        int rows = r == null ? 24 : Integer.parseInt(r);
        return options = new Options(Boolean.getBoolean("pager.wrap"), rows);
    }
}
