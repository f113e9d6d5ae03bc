package dev.fencelint.cli;

import java.util.Timer;
import java.util.TimerTask;

/**
 * The command line as a launcher script starts it. The script stays to read the exit code, since
 * the JVM's own failures would otherwise look like findings.
 */
public final class Launched {
  /** The scripts turn it back into {@link ExitCode#FINDINGS}. */
  private static final int FINDINGS = 81;

  private static final long WATCH_MILLIS = 500;

  private Launched() {}

  public static void main(String[] arguments) throws InterruptedException {
    ProcessHandle.current().parent().ifPresent(Launched::endWith);
    int exitCode = Main.runOnStandardStreams(arguments);
    System.exit(exitCode == ExitCode.FINDINGS ? FINDINGS : exitCode);
  }

  /** Whoever kills the script means to stop the command. */
  private static void endWith(ProcessHandle script) {
    TimerTask watch =
        new TimerTask() {
          @Override
          public void run() {
            // A dead script that nobody has waited for still counts as alive, but has no children.
            if (ProcessHandle.current().parent().filter(script::equals).isEmpty()) {
              System.exit(ExitCode.FAILED);
            }
          }
        };
    new Timer("fencelint-launcher", true).schedule(watch, WATCH_MILLIS, WATCH_MILLIS);
  }
}
