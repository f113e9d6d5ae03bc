package bug.plain_get_of_cas_field;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class Auction {
    static final class Bid {
        String paddle;
        int round;
    }

    private static final VarHandle LEADING;
    static {
        try {
            LEADING = MethodHandles.privateLookupIn(Auction.class, MethodHandles.lookup())
                    .findVarHandle(Auction.class, "leading", Bid.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private final int maxRounds;
    private volatile Bid leading;

    public Auction(int maxRounds) {
        this.maxRounds = maxRounds;
        seed(new Bid());
    }

    private void seed(Bid bid) { LEADING.set(this, bid); }

    private Bid leader() {
        return (Bid) LEADING.get(this);
    }

    private boolean overtake(Bid from, Bid to) { return LEADING.compareAndSet(this, from, to); }

    public final boolean raise(String paddle) {
        Bid mine = new Bid();
        mine.paddle = paddle;
        while (true) {
            Bid top = leader();
            int round = top.round; // expect: MissingAcquire: top.round may be read before
            if (round >= maxRounds) {
                return false;
            }
            mine.round = round + 1;
            if (overtake(top, mine)) {
                return true;
            }
        }
    }
}
