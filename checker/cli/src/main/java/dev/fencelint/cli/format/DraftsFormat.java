package dev.fencelint.cli.format;

import dev.fencelint.cli.fix.Draft;
import dev.fencelint.cli.fix.Drafts;
import dev.fencelint.cli.fix.UnifiedDiff;
import java.io.PrintWriter;

/** What a command that edits sources says of its edits. */
public final class DraftsFormat {
  private final Drafts drafts;

  public DraftsFormat(Drafts drafts) {
    this.drafts = drafts;
  }

  public void writeDiff(PrintWriter out) {
    drafts.all().forEach(draft -> out.print(UnifiedDiff.of(draft)));
    out.flush();
  }

  /** A line for each file that stays as it is, as in {@code A.java is not fixed, because}. */
  public void writeRefusals(String participle, PrintWriter err) {
    for (Drafts.Refusal refusal : drafts.refusals()) {
      Summary.say(refusal.file() + " is not " + participle + ", because " + refusal.reason(), err);
    }
  }

  /** As in {@code 3 fixes in 1 file}. */
  public String counts(String one, String many) {
    int changes = drafts.all().stream().mapToInt(Draft::fixes).sum();
    return Count.of(changes, one, many) + " in " + Count.files(drafts.all().size());
  }
}
