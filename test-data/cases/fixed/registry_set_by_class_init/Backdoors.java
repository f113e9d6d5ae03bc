package fixed.registry_set_by_class_init;

public final class Backdoors {
    public interface LedgerAccess {
        long rawBalance(Ledger ledger);
    }

    private static volatile LedgerAccess ledgerAccess;

    private Backdoors() { }

    public static void install(LedgerAccess access) {
        ledgerAccess = access;
    }

    public static LedgerAccess ledger() {
        LedgerAccess a = ledgerAccess;
        if (a == null) {
            load(Ledger.class);
            a = ledgerAccess;
        }
        return a;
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
