package bug.lazy_instance_string;

public final class Airport {
    private final char[] code;
    private final int terminals;
    private volatile Object[] routes;
    private transient String label;

    public Airport(String code, int terminals) {
        this.code = code.toCharArray();
        this.terminals = terminals;
    }

    public String label() {
        if (label == null)
            label = buildLabel();
        return label; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }

    private String buildLabel() {
        return new String(code) + "/" + terminals;
    }

    public int routeCount() {
        Object[] r = routes;
        return r == null ? 0 : r.length;
    }

    public void routes(Object... r) { routes = r.clone(); }
}
