package clean.barcode_frame;

// Correct: the byte-view handle only decodes a thread-confined array, so its repeated plain loads are ordinary reads.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

public class BarcodeFrame {
    private static final VarHandle WORD =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    static int countWords(byte[] frame) {
        int at = 0, sum = 0;
        while (at + 4 <= frame.length && (int) WORD.get(frame, at) != 0) {
            sum += (int) WORD.get(frame, at);
            at += 4;
        }
        return sum;
    }

    public static void main(String[] args) {
        byte[] frame = new byte[12];
        WORD.set(frame, 0, 5);
        WORD.set(frame, 4, 6);
        if (countWords(frame) != 11) throw new AssertionError();
    }
}
