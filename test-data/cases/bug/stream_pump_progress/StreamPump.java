package bug.stream_pump_progress;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

final class StreamPump extends Thread {
    private final InputStream in;
    private final OutputStream out;
    long copied;

    StreamPump(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    @Override
    public void run() {
        byte[] buffer = new byte[8192];
        long total = 0;
        try {
            for (int n; (n = in.read(buffer)) > 0; ) {
                out.write(buffer, 0, n);
                total += n;
                copied = total;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
