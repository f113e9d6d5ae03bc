package clh_lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;

/** An account under the Craig, Landin and Hagersten queue lock. Each thread recycles its predecessor's node. */
public final class ClhAccount {
    private static final class Node {
        final AtomicBoolean held = new AtomicBoolean();
    }

    /** One per thread. */
    public static final class Ticket {
        private Node mine = new Node();
        private Node predecessor;
    }

    private static final VarHandle TAIL;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            TAIL = lookup.findVarHandle(ClhAccount.class, "tail", Node.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Node tail = new Node();
    private long balance;

    private void lock(Ticket ticket) {
        Node node = ticket.mine;
        node.held.setOpaque(true);
        Node predecessor = (Node) TAIL.getAndSet(this, node); // weaken: getAndSet => getAndSetAcquire
        ticket.predecessor = predecessor;
        while (predecessor.held.getAcquire()) { // weaken: getAcquire => getOpaque
            Thread.onSpinWait();
        }
    }

    private void unlock(Ticket ticket) {
        Node node = ticket.mine;
        ticket.mine = ticket.predecessor;
        node.held.setRelease(false); // weaken: setRelease => setOpaque
    }

    public long deposit(Ticket ticket, long amount) {
        lock(ticket);
        try {
            balance += amount;
            return balance;
        } finally {
            unlock(ticket);
        }
    }
}
