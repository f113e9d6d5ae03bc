package callers;

/** Whether a reset can meet a reader depends on who calls it. */
public final class Output {
  private volatile StringBuilder page;
  private volatile StringBuilder spool;

  public int pageLength() { return page == null ? 0 : page.length(); } // expect-pedantic: DoubleVolatileLoad: 'page'

  public void endPage() { page = null; }

  public int spoolLength() { return spool == null ? 0 : spool.length(); } // expect: DoubleVolatileLoad: 'spool'

  private volatile StringBuilder job;

  public int jobLength() { return job == null ? 0 : job.length(); } // expect: DoubleVolatileLoad: 'job'

  public void endJob() { job = null; }

  public void endSpool() { spool = null; }

  public static void main(String[] args) { print(new Output(), Runnable::run); }

  public static void print(Output output, java.util.concurrent.Executor executor) {
    output.endPage();
    executor.execute(() -> output.endSpool());
  }

  public static final class Job {
    /** It only passes on a call that any thread may make. */
    public void cancel(Output output) { output.endJob(); }
  }
}
