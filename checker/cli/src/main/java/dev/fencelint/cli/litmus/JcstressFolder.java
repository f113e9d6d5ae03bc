package dev.fencelint.cli.litmus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.model.Verdict;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Proof;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Writes the litmus tests of findings into a source folder, as jcstress tests. */
public final class JcstressFolder {
  private final Path packageFolder;
  private final JavaNames names = new JavaNames(Set.of());
  private int written;

  private JcstressFolder(Path folder) {
    packageFolder = folder.resolve("litmus");
  }

  /** Returns how many tests it wrote: one for a finding, and one for its fix. */
  public static int write(List<Finding> findings, Path folder) throws BadInputException {
    JcstressFolder tests = new JcstressFolder(folder);
    try {
      Files.createDirectories(tests.packageFolder);
      for (Finding finding : findings) {
        if (finding.proof().isPresent()) {
          tests.write(finding, finding.proof().get());
        }
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write the jcstress tests to " + folder + ": " + e, e);
    }
    return tests.written;
  }

  private void write(Finding finding, Proof proof) throws IOException {
    String name =
        finding.at().fileName().replaceFirst("\\.java$", "")
            + finding.at().line()
            + finding.rule().name();
    write(name, proof.before());
    if (proof.after().isPresent() && proof.after().get().verdict() instanceof Verdict.Forbidden) {
      write(name + "Fixed", proof.after().get());
    }
  }

  private void write(String wanted, Proof.Trial trial) throws IOException {
    String name = names.fresh(wanted);
    String source = JcstressSource.write(name, trial.test(), Explanation.captions(trial));
    AtomicFile.write(
        packageFolder.resolve(JcstressSource.className(name) + ".java"), source.getBytes(UTF_8));
    written++;
  }
}
