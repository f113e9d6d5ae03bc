package dev.fencelint.corpus;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code checker/corpus/run}. */
@Command(
    name = "checker/corpus/run",
    description = {
      "Checks real projects, and compares the findings with the list of judged ones.",
      "Exits with 1 on a finding with no verdict, a listed finding that is gone, code that was not"
          + " analysed, or a known bug that is missed."
    },
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class CorpusCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "TEXT",
      description = "Only the sources whose name contains one of these.")
  List<String> filters = List.of();

  @Option(names = "--small", description = "Only the sources that are marked small.")
  boolean onlySmall;

  @Option(names = "--update", description = "Rewrite the list, keeping the known verdicts.")
  boolean update;

  @Option(names = "--data", paramLabel = "FOLDER", description = "Where the tables are.")
  Path data = Path.of("test-data/corpus");

  @Option(names = "--cache", paramLabel = "FOLDER", description = "Where sources are unpacked.")
  Path cache = Path.of("target/corpus");

  private final Map<Path, Run> runs = new HashMap<>();
  private int problems;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new CorpusCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      checkAll();
      return problems == 0 ? 0 : 1;
    } catch (IOException e) {
      spec.commandLine().getErr().println(e.getClass() == IOException.class ? e.getMessage() : e);
      return 2;
    }
  }

  private void checkAll() throws IOException, InterruptedException {
    List<Project> projects =
        Project.in(data).stream().filter(each -> isChosen(each.source(), each.small())).toList();
    List<KnownBug> bugs =
        KnownBug.in(data).stream().filter(each -> isChosen(each.source(), each.small())).toList();
    if (projects.isEmpty() && bugs.isEmpty()) {
      throw new IOException("no source in " + data + " matches " + filters);
    }
    List<Entry> all = new ArrayList<>();
    for (Project project : projects) {
      all.addAll(check(project.source()));
    }
    int found = 0;
    for (KnownBug bug : bugs) {
      found += check(bug) ? 1 : 0;
    }
    say("in all: " + tally(all) + "; known bugs found: " + found + " of " + bugs.size());
  }

  private boolean isChosen(String source, boolean small) {
    return (small || !onlySmall)
        && (filters.isEmpty() || filters.stream().anyMatch(source::contains));
  }

  private List<Entry> check(String source) throws IOException, InterruptedException {
    Path root = new Sources(cache).folderOf(source);
    Run run = run(root, root);
    Table table = Entry.tableIn(data);
    List<Entry> list = table.read(Entry::parse);
    List<Entry> listed = list.stream().filter(entry -> entry.source().equals(source)).toList();
    Comparison comparison =
        Comparison.of(
            listed, run.findings().stream().map(each -> Entry.unjudged(source, each)).toList());
    List<Entry> current = comparison.current();
    for (int i = 0; i < current.size(); i++) {
      if (!current.get(i).isJudged()) {
        fail(
            "no verdict: " + current.get(i).describe(root) + " " + run.findings().get(i).message());
      }
    }
    // Findings that are missing only because their method was skipped must keep their verdicts.
    boolean rewrites = update && run.failures().isEmpty();
    for (Entry gone : comparison.gone()) {
      say("gone: " + gone.describe(root) + " " + gone.verdict() + ": " + gone.reason());
      problems += rewrites ? 0 : 1;
    }
    if (rewrites) {
      list.removeAll(listed);
      list.addAll(current);
      table.write(list.stream().sorted(comparing(Entry::source)).map(Entry::cells).toList());
    }
    say(source + ": " + tally(current));
    return current;
  }

  private boolean check(KnownBug bug) throws IOException, InterruptedException {
    Path root = new Sources(cache).folderOf(bug.source());
    boolean onlyPackage = Sources.isJdk(bug.source()) && !runs.containsKey(root);
    Path folder = onlyPackage ? root.resolve(bug.file()).resolveSibling("") : root;
    boolean found = bug.isFound(root, run(root, folder));
    if (!found) {
      fail("missed: " + root.resolve(bug.file()) + ": [" + bug.rule() + "] near " + bug.from());
    }
    return found;
  }

  private Run run(Path root, Path folder) throws IOException, InterruptedException {
    Run run = runs.get(folder);
    if (run == null) {
      run = Run.of(root, folder);
      runs.put(folder, run);
      run.failures().forEach(failure -> fail("not analysed: " + root + "/" + failure));
    }
    return run;
  }

  private static String tally(List<Entry> entries) {
    long real = entries.stream().filter(e -> e.isJudged() && e.verdict().equals("real")).count();
    long judged = entries.stream().filter(Entry::isJudged).count();
    return "%d real, %d false, %d with no verdict"
        .formatted(real, judged - real, entries.size() - judged);
  }

  private void fail(String problem) {
    problems++;
    say(problem);
  }

  private void say(String line) {
    spec.commandLine().getOut().println(line);
  }
}
