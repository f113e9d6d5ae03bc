package bug.lazy_primitive_in_value_class;

public final class Isbn implements Comparable<Isbn> {
    private final long digits;
    private transient int group = -1;
    private transient volatile long publisher = -1;

    public Isbn(long digits) {
        this.digits = digits;
    }

    public int group() {
        if (group < 0) {
            group = (int) (digits / 1_000_000_000L % 10);
        }
        return group; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }

    public long publisher() {
        if (publisher < 0) {
            publisher = digits / 10_000L % 100_000L;
        }
        return publisher;
    }

    @Override public int compareTo(Isbn o) { return Long.compare(digits, o.digits); }
    @Override public boolean equals(Object o) { return o instanceof Isbn i && i.digits == digits; }
    @Override public int hashCode() { return Long.hashCode(digits); }
}
