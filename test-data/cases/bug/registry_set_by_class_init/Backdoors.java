package bug.registry_set_by_class_init;

public final class Backdoors {
    public interface LedgerAccess {
        long rawBalance(Ledger ledger);
    }

    private static LedgerAccess ledgerAccess;

    private Backdoors() { }

    public static void install(LedgerAccess access) {
        ledgerAccess = access;
    }

    public static LedgerAccess ledger() {
        if (ledgerAccess == null) {
            load(Ledger.class);
        }
        return ledgerAccess; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }

    private static void load(Class<?> c) {
        try {
            Class.forName(c.getName(), true, c.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}

class Ledger {
    static {
        Backdoors.install(l -> l.balance);
    }

    private long balance;
}
