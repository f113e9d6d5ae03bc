package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;
import static dev.fencelint.explorer.library.SystemModels.strings;

import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;

/** Takes the data of a locale from this JVM. */
final class LocaleModels {
  private LocaleModels() {}

  static void addTo(Library library) {
    library.gives(
        HOST, "numberSymbols", call -> strings(call, numberSymbols(locale(call.text(0)))));
    library.gives(HOST, "dateSymbols", call -> strings(call, dateSymbols(locale(call.text(0)))));
    library.gives(
        HOST,
        "zoneName",
        call ->
            call.constants()
                .string(
                    TimeZone.getTimeZone(call.text(0))
                        .getDisplayName(call.flag(1), call.integer(2), locale(call.text(3)))));
  }

  private static Locale locale(String name) {
    return Locale.forLanguageTag(name.replace('_', '-'));
  }

  /** In the order in which {@code LocalePatches} reads them. */
  private static Stream<String> numberSymbols(Locale locale) {
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
    char[] signs = {
      symbols.getZeroDigit(),
      symbols.getDecimalSeparator(),
      symbols.getGroupingSeparator(),
      symbols.getMinusSign(),
      symbols.getPercent(),
      symbols.getPerMill()
    };
    return Stream.of(
        new String(signs),
        symbols.getExponentSeparator(),
        symbols.getInfinity(),
        symbols.getNaN(),
        ((DecimalFormat) NumberFormat.getNumberInstance(locale)).toPattern());
  }

  /** Likewise. */
  private static Stream<String> dateSymbols(Locale locale) {
    DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
    Calendar calendar = Calendar.getInstance(locale);
    return Stream.of(
        String.join("\t", symbols.getEras()),
        String.join("\t", symbols.getMonths()),
        String.join("\t", symbols.getShortMonths()),
        String.join("\t", symbols.getWeekdays()),
        String.join("\t", symbols.getShortWeekdays()),
        String.join("\t", symbols.getAmPmStrings()),
        symbols.getLocalPatternChars(),
        String.valueOf(calendar.getFirstDayOfWeek()),
        String.valueOf(calendar.getMinimalDaysInFirstWeek()));
  }
}
