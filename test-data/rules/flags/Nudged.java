package flags;

import java.io.IOException;
import java.net.ServerSocket;

/** What a writer does after it sets a flag may order the flag. */
final class Nudged {
  static final class Closed implements Runnable {
    private final ServerSocket socket;
    private boolean stopped;

    Closed(ServerSocket socket) { this.socket = socket; }

    public void start() { new Thread(this).start(); }

    public void stop() throws IOException {
      stopped = true;
      socket.close();
    }

    @Override
    public void run() {
      while (!stopped) {
        try { socket.accept(); } catch (IOException e) { System.out.println(e); }
      }
    }
  }

  static final class Logged implements Runnable {
    private final java.io.PrintStream log = System.out;
    private boolean stopped;

    public void start() { new Thread(this).start(); }

    public void stop() {
      stopped = true;
      log.println("stopping");
    }

    @Override
    public void run() {
      while (!stopped) { // expect: DataRace: 'stopped'
        log.println("working");
      }
    }
  }

  static final class AtExit {
    private boolean closed;

    AtExit() { Runtime.getRuntime().addShutdownHook(new Thread(() -> closed = true)); }

    public boolean isClosed() { return closed; } // expect-pedantic: DataRace: 'closed'

    public void serve(Runnable job) {
      while (!closed) { // expect: DataRace: 'closed'
        job.run();
      }
    }
  }
}
