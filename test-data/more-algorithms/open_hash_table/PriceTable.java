package open_hash_table;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A fixed-size hash table with linear probing, after Preshing. Keys are positive and are never removed. */
public final class PriceTable {
    private static final class Quote {
        long bid;
        long ask;

        static Quote of(long bid, long ask) {
            Quote quote = new Quote();
            quote.bid = bid;
            quote.ask = ask;
            return quote;
        }

        long spread() {
            return ask - bid;
        }
    }

    private final AtomicIntegerArray keys;
    private final AtomicReferenceArray<Quote> quotes;

    public PriceTable(int capacity) {
        keys = new AtomicIntegerArray(capacity);
        quotes = new AtomicReferenceArray<>(capacity);
    }

    private int slotOf(int key, boolean claim) {
        for (int probe = 0; probe < keys.length(); probe++) {
            int slot = Math.floorMod(key + probe, keys.length());
            int found;
            while ((found = keys.getOpaque(slot)) == 0) {
                if (!claim) return -1;
                if (keys.weakCompareAndSetPlain(slot, 0, key)) return slot;
            }
            if (found == key) return slot;
        }
        if (claim) throw new IllegalStateException("full");
        return -1;
    }

    public void put(int key, long bid, long ask) {
        quotes.setRelease(slotOf(key, true), Quote.of(bid, ask)); // weaken: setRelease => setOpaque
    }

    /** Returns the spread of whichever quote is in the table afterwards. */
    public long putIfAbsent(int key, long bid, long ask) {
        Quote mine = Quote.of(bid, ask);
        Quote earlier = quotes.compareAndExchange(slotOf(key, true), null, mine); // weaken: compareAndExchange => compareAndExchangeRelease
        return (earlier == null ? mine : earlier).spread();
    }

    public long spread(int key) {
        int slot = slotOf(key, false);
        if (slot < 0) return -1;
        Quote quote = quotes.getAcquire(slot); // weaken: getAcquire => getOpaque
        return quote == null ? -1 : quote.spread();
    }

    public long widestSpread() {
        long widest = -1;
        for (int slot = 0; slot < quotes.length(); slot++) {
            Quote quote = quotes.getOpaque(slot);
            if (quote == null) continue;
            VarHandle.acquireFence(); // weaken: VarHandle.acquireFence(); =>
            widest = Math.max(widest, quote.spread());
        }
        return widest;
    }
}
