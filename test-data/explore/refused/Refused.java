import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** Each method must be refused, with its line and each part of the comment above it. */
public class Refused {
    static volatile int shared;

    // report: cannot reach files
    public static void stream() throws Exception {
        new FileOutputStream("made-by-a-test").close();
    }

    // report: cannot reach files
    public static void file() {
        new File("made-by-a-test").mkdir();
    }

    // report: cannot reach files
    public static void path() throws Exception {
        Files.writeString(Path.of("made-by-a-test"), "text");
    }

    // report: cannot reach files
    public static void evenIfItCatchesEverything() {
        try {
            new RandomAccessFile("made-by-a-test", "rw").close();
        } catch (Throwable e) {
            return;
        }
    }

    // report: sockets
    public static void unconnectedSocket() throws Exception {
        new Socket().close();
    }

    // report: processes
    public static void process() {
        new ProcessBuilder();
    }

    // report: Refused.inC has no bytecode
    public static void nativeMethod() {
        inC();
    }

    static native void inC();

    // report: Proxy.newProxyInstance is not modelled
    public static void proxy() {
        java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
    }

    // report: annotations
    public static void annotations() {
        Runnable.class.isAnnotationPresent(FunctionalInterface.class);
    }

    // report: 50,000 nested calls
    public static void recursion() {
        recursion();
    }

    // report: limit of 128 MB
    public static void hugeArray() {
        long[] all = new long[Integer.MAX_VALUE - 8];
    }

    // report: limit of 128 MB
    public static void endlessAllocation() {
        for (List<Object> all = new LinkedList<>(); ; ) all.add(all);
    }

    // report: 1,000,000 shared accesses
    public static void endlessCounting() {
        new Thread().start();
        while (true) shared++;
    }

    // report: 1,000,000 shared accesses
    public static void aLongWaitWithABoundIsNoHang() {
        new Thread().start();
        for (int spins = 0; shared == 0; Thread.onSpinWait()) {
            if (++spins > 5_000_000) return;
        }
    }

    // report: instructions; is this an endless loop?
    public static void endlessComputing() {
        for (long n = 1; n != 0; n = n * 3 | 1) {}
    }

    // report: 1,000 threads
    public static void endlessThreads() {
        while (true) new Thread().start();
    }
}
