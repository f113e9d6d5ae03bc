package fixed.lazy_primitive_in_value_class;

public final class Isbn implements Comparable<Isbn> {
    private final long digits;

    public Isbn(long digits) {
        this.digits = digits;
    }

    public int group() {
        long upper = digits / 1_000_000_000L;
        return (int) (upper % 10);
    }

    public long publisher() {
        long upper = digits / 10_000L;
        return upper % 100_000L;
    }

    @Override public int compareTo(Isbn o) { return Long.compare(digits, o.digits); }
    @Override public boolean equals(Object o) { return o instanceof Isbn i && i.digits == digits; }
    @Override public int hashCode() { return Long.hashCode(digits); }
}
