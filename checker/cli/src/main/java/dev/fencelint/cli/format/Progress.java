package dev.fencelint.cli.format;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Says how far a long run has come. A short one prints nothing. */
public final class Progress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean inPlace;
  private final InstantSource clock;
  private Instant due;
  private boolean shown;

  /** On a terminal it rewrites one line. In a log it adds a line now and then. */
  public Progress(PrintWriter err, boolean inPlace) {
    this(err, inPlace, InstantSource.system());
  }

  Progress(PrintWriter err, boolean inPlace, InstantSource clock) {
    this.err = err;
    this.inPlace = inPlace;
    this.clock = clock;
    this.due = clock.instant().plus(inPlace ? Duration.ofSeconds(2) : Duration.ofSeconds(20));
  }

  public void update(int checked, int total) {
    update(checked, total, "files");
  }

  public void update(int checked, int total, String things) {
    Instant now = clock.instant();
    if (now.isBefore(due) || checked == total) {
      return;
    }
    String text = "fencelint: checked " + checked + " of " + total + " " + things;
    err.print(inPlace ? ERASE_LINE + text : text + System.lineSeparator());
    err.flush();
    shown = true;
    due = now.plus(inPlace ? Duration.ofMillis(200) : Duration.ofSeconds(20));
  }

  @Override
  public void close() {
    if (inPlace && shown) {
      err.print(ERASE_LINE);
      err.flush();
    }
  }
}
