package fixed.spliced_chain_plain_link;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Necklace implements Runnable {
    static final class Bead {
        Bead link;
        Bead(Bead link) { this.link = link; }
        Bead link() { return (Bead) LINK.getAcquire(this); }
        void link(Bead b) { LINK.setRelease(this, b); }
    }

    private Bead at;

    private Necklace(Bead start) { at = start; }

    public static void start(int workers) {
        Bead first = new Bead(null);
        first.link(string(first, 1000));
        for (int i = 0; i < workers; i++) new Thread(new Necklace(first)).start();
    }

    private static Bead string(Bead end, int count) {
        Bead head = end;
        for (int i = 0; i < count; i++) head = new Bead(head);
        return head;
    }

    @Override public void run() {
        for (int round = 0; round < 10_000; round++) {
            Bead from = at;
            for (int i = 0; i < 5; i++) at = at.link();
            splice(from, string(at, 5));
        }
    }

    private Bead splice(Bead from, Bead head) {
        Bead old = from.link();
        from.link(head);
        return old;
    }

    private static final VarHandle LINK;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            LINK = l.findVarHandle(Bead.class, "link", Bead.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
