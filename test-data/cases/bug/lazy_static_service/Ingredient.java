package bug.lazy_static_service;

public final class Ingredient {
    static final class UnitTable {
        private static final UnitTable METRIC = new UnitTable(28.35);
        private final double gramsPerOunce;
        private UnitTable(double g) { gramsPerOunce = g; }
        static UnitTable metric() { return METRIC; }
        double toOunces(double grams) { return grams / gramsPerOunce; }
    }

    private static UnitTable units;

    private final double grams;
    private volatile String supplier;

    public Ingredient(double grams) { this.grams = grams; }

    public String supplier() { return supplier; }
    public void supplier(String s) { supplier = s; }

    public double ounces() { return units().toOunces(grams); }

    private static UnitTable units() {
        if (units == null) {
            units = UnitTable.metric();
        }
        return units; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }
}
