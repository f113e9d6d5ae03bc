package dev.fencelint.explorer.guest;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.logging.Level;

/** Parts of the library that would read files, or make events that mean nothing to a test. */
final class LibraryPatches {
  private LibraryPatches() {}

  /** Leaves every element to the caller's loop, which reads it at its own width. */
  @Patch("jdk.internal.util.ArraysSupport")
  static class OfArraysSupport {
    public static int vectorizedMismatch(
        Object first, long firstOffset, Object second, long secondOffset, int length, int scale) {
      return ~length;
    }
  }

  /**
   * The real one reads a device. Here the run's seed decides, so that a failure can be replayed.
   */
  @Patch("java.security.SecureRandom")
  static class OfSecureRandom {
    void getDefaultPRNG(boolean isSeeded, byte[] seed) {}

    boolean getThreadSafe() {
      return true;
    }

    public void setSeed(long seed) {}

    public void setSeed(byte[] seed) {}

    public void nextBytes(byte[] bytes) {
      ThreadLocalRandom.current().nextBytes(bytes);
    }
  }

  @Patch(value = "java.util.zip.CRC32", scope = Patch.Scope.INITIALISER)
  static class OfCrc32 {
    static int update(int crc, int value) {
      int bits = ~crc ^ (value & 0xFF);
      for (int i = 0; i < Byte.SIZE; i++) {
        bits = (bits >>> 1) ^ (-(bits & 1) & 0xEDB88320);
      }
      return ~bits;
    }

    static int updateBytes0(int crc, byte[] bytes, int offset, int length) {
      int result = crc;
      for (int i = 0; i < length; i++) {
        result = update(result, bytes[offset + i]);
      }
      return result;
    }

    static int updateByteBuffer0(int crc, long address, int offset, int length) {
      int result = crc;
      for (int i = 0; i < length; i++) {
        result = update(result, ThreadPatches.OfUnsafe.getUnsafe().getByte(address + offset + i));
      }
      return result;
    }
  }

  @Patch("java.util.UUID")
  static class OfUuid {
    public static UUID randomUUID() {
      ThreadLocalRandom random = ThreadLocalRandom.current();
      long version = (random.nextLong() & ~0xF000L) | 0x4000L;
      return new UUID(version, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }
  }

  @Patch(value = "java.util.logging.LogManager", scope = Patch.Scope.CLASS)
  static class OfLogManager {}

  @Patch(value = "java.util.logging.Logger", scope = Patch.Scope.INITIALISER)
  static class OfLogger {
    final String name;

    OfLogger(String name) {
      this.name = name;
    }

    public static OfLogger getLogger(String name) {
      return new OfLogger(name);
    }

    public static OfLogger getGlobal() {
      return new OfLogger("global");
    }

    public String getName() {
      return name;
    }

    public void setLevel(Level level) {}

    public boolean isLoggable(Level level) {
      return level.intValue() >= Level.INFO.intValue();
    }

    public void log(Level level, String message) {
      if (isLoggable(level)) {
        PrintingLogger.print(level.getName(), message);
      }
    }

    public void log(Level level, Supplier<String> message) {
      if (isLoggable(level)) {
        log(level, message.get());
      }
    }

    public void log(Level level, String message, Object[] arguments) {
      if (isLoggable(level)) {
        log(level, PrintingLogger.fill(message, arguments));
      }
    }

    public void log(Level level, String message, Object argument) {
      log(level, message, new Object[] {argument});
    }

    public void log(java.util.logging.LogRecord entry) {
      log(entry.getLevel(), entry.getMessage(), entry.getParameters());
    }

    void doLog(java.util.logging.LogRecord entry) {
      log(entry);
    }

    public void log(Level level, String message, Throwable thrown) {
      log(level, message + ": " + thrown);
    }
  }
}
