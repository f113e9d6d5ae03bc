package dev.fencelint.cli.litmus;

import dev.fencelint.model.Position;
import java.util.Map;
import java.util.Optional;

/**
 * Text to show beside a test, such as source lines and method names. It may hold anything.
 *
 * @param instructions a caption for any of the instructions
 * @param threads a title for any of the threads, by number
 */
public record Captions(Map<Position, String> instructions, Map<Integer, String> threads) {
  public static final Captions NONE = new Captions(Map.of(), Map.of());

  public Captions {
    instructions = Map.copyOf(instructions);
    threads = Map.copyOf(threads);
  }

  Optional<String> of(Position position) {
    return printable(instructions.getOrDefault(position, ""));
  }

  String title(int thread) {
    return printable(threads.getOrDefault(thread, "")).orElse("Thread " + thread);
  }

  /** Control characters would steer a terminal, end a Java comment or make XML ill-formed. */
  private static Optional<String> printable(String text) {
    String line = text.replaceAll("[\\h\\v]+", " ").strip().replaceAll("\\p{C}", "\uFFFD");
    return line.isEmpty() ? Optional.empty() : Optional.of(line);
  }
}
