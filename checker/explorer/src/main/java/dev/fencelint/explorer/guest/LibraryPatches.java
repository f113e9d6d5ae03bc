package dev.fencelint.explorer.guest;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Locale;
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

  @Patch("java.text.DecimalFormatSymbols")
  static class OfDecimalFormatSymbols {
    Locale locale;
    char zeroDigit;
    char digit;
    char patternSeparator;
    char decimalSeparator;
    char monetarySeparator;
    char groupingSeparator;
    char monetaryGroupingSeparator;
    char minusSign;
    char percent;
    char perMill;
    String minusSignText;
    String percentText;
    String perMillText;
    String exponentialSeparator;
    String infinity;
    String NaN;

    public static DecimalFormatSymbols getInstance(Locale locale) {
      return new DecimalFormatSymbols(locale);
    }

    void initialize(Locale locale) {
      String[] symbols = Host.numberSymbols(locale.toString());
      this.locale = locale;
      digit = '#';
      patternSeparator = ';';
      zeroDigit = symbols[0].charAt(0);
      decimalSeparator = symbols[0].charAt(1);
      monetarySeparator = decimalSeparator;
      groupingSeparator = symbols[0].charAt(2);
      monetaryGroupingSeparator = groupingSeparator;
      minusSign = symbols[0].charAt(3);
      minusSignText = String.valueOf(minusSign);
      percent = symbols[0].charAt(4);
      percentText = String.valueOf(percent);
      perMill = symbols[0].charAt(5);
      perMillText = String.valueOf(perMill);
      exponentialSeparator = symbols[1];
      infinity = symbols[2];
      NaN = symbols[3];
    }
  }

  @Patch("java.text.NumberFormat")
  static class OfNumberFormat {
    public static NumberFormat getNumberInstance(Locale locale) {
      return new DecimalFormat(
          Host.numberSymbols(locale.toString())[4], new DecimalFormatSymbols(locale));
    }

    public static NumberFormat getInstance(Locale locale) {
      return getNumberInstance(locale);
    }

    public static NumberFormat getInstance() {
      return getNumberInstance(Locale.getDefault(Locale.Category.FORMAT));
    }
  }

  /** The real one caches the symbols through a data race. */
  @Patch("java.util.Formatter")
  static class OfFormatter {
    static DecimalFormatSymbols getDecimalFormatSymbols(Locale locale) {
      return new DecimalFormatSymbols(locale);
    }
  }

  @Patch(value = "sun.util.locale.provider.LocaleProviderAdapter", scope = Patch.Scope.CLASS)
  static class OfLocaleProviderAdapter {}

  @Patch("java.util.UUID")
  static class OfUuid {
    public static UUID randomUUID() {
      ThreadLocalRandom random = ThreadLocalRandom.current();
      long version = random.nextLong() & ~0xF000L | 0x4000L;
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
