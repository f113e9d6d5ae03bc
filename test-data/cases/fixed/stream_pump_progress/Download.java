package fixed.stream_pump_progress;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

public final class Download {
    public static void withProgress(InputStream in, OutputStream out, PrintStream console) throws InterruptedException {
        StreamPump pump = new StreamPump(in, out);
        pump.start();
        while (pump.isAlive()) {
            console.println(pump.copied + " bytes");
            Thread.sleep(500);
        }
        pump.join();
    }
}
