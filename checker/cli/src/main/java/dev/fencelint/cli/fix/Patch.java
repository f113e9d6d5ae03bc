package dev.fencelint.cli.fix;

import dev.fencelint.report.Fix;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.List;

/** The edits to one text from as many fixes as go together. */
public final class Patch {
  private final List<Edit> edits = new ArrayList<>();

  public static Patch of(Fix fix) {
    Patch patch = new Patch();
    patch.add(fix);
    return patch;
  }

  /** Takes the whole of a fix, or none of it if it collides with one taken before. */
  public boolean add(Fix fix) {
    if (Fix.collide(edits, fix.edits())) {
      return false;
    }
    edits.addAll(fix.edits());
    return true;
  }

  public String applyTo(String text) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits.stream().distinct().sorted(Edit.SOURCE_ORDER).toList()) {
      result.append(text, copied, edit.start()).append(edit.replacement());
      copied = edit.end();
    }
    return result.append(text, copied, text.length()).toString();
  }
}
