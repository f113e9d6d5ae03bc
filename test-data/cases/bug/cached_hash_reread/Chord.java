package bug.cached_hash_reread;

import java.util.Arrays;

public final class Chord {
    private final int[] pitches;
    private int digest;

    public Chord(int... pitches) {
        this.pitches = pitches.clone();
    }

    @Override
    public boolean equals(Object o) {
        return o instanceof Chord other && Arrays.equals(pitches, other.pitches);
    }

    @Override
    public int hashCode() {
        if (digest == 0) {
            int h = 17;
            for (int pitch : pitches) {
                h = h * 131 + pitch;
            }
            digest = h;
        }
        return digest; // expect-pedantic: DoubleRelaxedLoad: may see an older value
    }
}
