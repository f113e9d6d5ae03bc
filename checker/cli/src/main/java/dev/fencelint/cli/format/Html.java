package dev.fencelint.cli.format;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A piece of a web page. Text gets into one only through {@link #text}, which escapes it. */
record Html(String markup) {
  static Html text(String plain) {
    return new Html(
        plain
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;")
            // Bidirectional controls could make the source read otherwise than it compiles.
            .replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\t]]", "\uFFFD"));
  }

  static Html element(String tag, Html... children) {
    return element(tag, List.of(children));
  }

  static Html element(String tag, List<Html> children) {
    return new Html(
        children.stream()
            .map(Html::markup)
            .collect(joining("", "<" + tag + ">", "</" + tag + ">")));
  }

  /** This element with one more attribute. */
  Html with(String name, String value) {
    int end = markup.indexOf('>');
    String attribute = " " + name + "=\"" + text(value).markup + "\"";
    return new Html(markup.substring(0, end) + attribute + markup.substring(end));
  }
}
