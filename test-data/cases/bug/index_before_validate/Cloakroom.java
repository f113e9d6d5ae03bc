package bug.index_before_validate;

import java.util.concurrent.locks.StampedLock;

public final class Cloakroom {
    private record Coat(int ticket, String colour) {}

    private final StampedLock lock = new StampedLock();
    private Coat[] hooks = new Coat[4];
    private int hookCount = 4;

    public String colourOf(int ticket) {
        long stamp = lock.tryOptimisticRead();
        int count = hookCount;
        Coat[] rail = hooks;
        Coat coat = rail[ticket & (count - 1)]; // expect: UnsafeOptimisticRead: 'hookCount' may not match 'hooks'
        if (!lock.validate(stamp)) {
            stamp = lock.readLock();
            try {
                coat = hooks[ticket & (hookCount - 1)];
            } finally {
                lock.unlockRead(stamp);
            }
        }
        return coat != null && coat.ticket() == ticket ? coat.colour() : null;
    }

    public void hang(int ticket, String colour) {
        long stamp = lock.writeLock();
        try {
            Coat there;
            while ((there = hooks[ticket & (hookCount - 1)]) != null && there.ticket() != ticket) {
                widen();
            }
            hooks[ticket & (hookCount - 1)] = new Coat(ticket, colour);
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    private void widen() {
        Coat[] wider = new Coat[hookCount * 2];
        for (Coat coat : hooks) {
            if (coat != null) {
                wider[coat.ticket() & (wider.length - 1)] = coat;
            }
        }
        hooks = wider;
        hookCount = wider.length;
    }
}
