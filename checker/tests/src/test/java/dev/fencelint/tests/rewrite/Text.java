package dev.fencelint.tests.rewrite;

import java.util.ArrayList;
import java.util.List;

/** Source text in which each character knows the line of the original that it stands for. */
public record Text(List<Letter> letters) {
  static final Text EMPTY = new Text(List.of());

  record Letter(char value, int line) {}

  static Text of(String text, int line) {
    return new Text(text.chars().mapToObj(value -> new Letter((char) value, line)).toList());
  }

  static Text join(List<Text> parts) {
    return new Text(parts.stream().flatMap(part -> part.letters.stream()).toList());
  }

  /** Fills each {@code @} of the template with the next part. */
  static Text template(int line, String template, Text... parts) {
    String[] pieces = template.split("@", -1);
    List<Text> all = new ArrayList<>(List.of(of(pieces[0], line)));
    for (int i = 0; i < parts.length; i++) {
      all.add(parts[i]);
      all.add(of(pieces[i + 1], line));
    }
    return join(all);
  }

  /** Breaks lines until each stands for one line of the original. */
  Text separated() {
    List<Letter> result = new ArrayList<>();
    Letter last = new Letter('\n', 0);
    for (Letter letter : letters) {
      if (last.value() != '\n' && last.line() != letter.line()) {
        result.add(new Letter('\n', last.line()));
      }
      result.add(letter);
      last = letter;
    }
    return new Text(result);
  }

  /** The line of the original that a line of this text stands for. */
  public int origin(int line) {
    int at = 0;
    for (int breaks = 1; breaks < line; at++) {
      breaks += letters.get(at).value() == '\n' ? 1 : 0;
    }
    return letters.get(at).line();
  }

  Text slice(int start, int end) {
    return new Text(letters.subList(start, end));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    letters.forEach(letter -> text.append(letter.value()));
    return text.toString();
  }
}
