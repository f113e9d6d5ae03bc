package dev.fencelint.explorer.guest;

import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.SimpleTimeZone;
import java.util.TimeZone;

/** Locales and time zones, whose data lie in files. The default zone of every run is UTC. */
final class LocalePatches {
  private LocalePatches() {}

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

    public static NumberFormat getIntegerInstance(Locale locale) {
      NumberFormat format = getNumberInstance(locale);
      format.setMaximumFractionDigits(0);
      format.setParseIntegerOnly(true);
      return format;
    }

    public static NumberFormat getIntegerInstance() {
      return getIntegerInstance(Locale.getDefault(Locale.Category.FORMAT));
    }

    public static NumberFormat getNumberInstance() {
      return getInstance();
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

  @Patch("java.text.DateFormatSymbols")
  static class OfDateFormatSymbols {
    Locale locale;
    String[] eras;
    String[] months;
    String[] shortMonths;
    String[] weekdays;
    String[] shortWeekdays;
    String[] ampms;
    String localPatternChars;

    static DateFormatSymbols getProviderInstance(Locale locale) {
      return new DateFormatSymbols(locale);
    }

    void initializeData(Locale locale) {
      String[] symbols = Host.dateSymbols(locale.toString());
      this.locale = locale;
      eras = symbols[0].split("\t", -1);
      months = symbols[1].split("\t", -1);
      shortMonths = symbols[2].split("\t", -1);
      weekdays = symbols[3].split("\t", -1);
      shortWeekdays = symbols[4].split("\t", -1);
      ampms = symbols[5].split("\t", -1);
      localPatternChars = symbols[6];
    }
  }

  @Patch("java.util.Calendar")
  static class OfCalendar {
    int firstDayOfWeek;
    int minimalDaysInFirstWeek;

    static Calendar createCalendar(TimeZone zone, Locale locale) {
      return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone, locale);
    }

    void setWeekCountData(Locale locale) {
      String[] symbols = Host.dateSymbols(locale.toString());
      firstDayOfWeek = Integer.parseInt(symbols[7]);
      minimalDaysInFirstWeek = Integer.parseInt(symbols[8]);
    }
  }

  @Patch("java.util.TimeZone")
  static class OfTimeZone {
    static TimeZone setDefaultZone() {
      return new SimpleTimeZone(0, "UTC");
    }

    /** A region's rules are in a file, so it is refused. */
    public static TimeZone getTimeZone(String id) {
      return id.equals("UTC") || id.equals("GMT")
          ? new SimpleTimeZone(0, id)
          : (TimeZone) Host.openFile();
    }

    native String getID();

    ZoneId toZoneId0() {
      return ZoneId.of(getID());
    }

    public String getDisplayName(boolean daylight, int style, Locale locale) {
      return Host.zoneName(getID(), daylight, style, locale.toString());
    }
  }
}
