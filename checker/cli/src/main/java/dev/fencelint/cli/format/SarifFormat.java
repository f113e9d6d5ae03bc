package dev.fencelint.cli.format;

import com.google.gson.GsonBuilder;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.manual.RulePage;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.rules.Rules;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Results as a SARIF 2.1.0 log. */
public final class SarifFormat {
  private final Results results;
  private final String version;
  private final Optional<String> category;
  private final Checkout checkout = new Checkout();

  public SarifFormat(Results results, String version, Optional<String> category) {
    this.results = results;
    this.version = version;
    this.category = category;
  }

  public void write(PrintWriter out) {
    List<Sarif.Rule> described = Rules.all().stream().map(rule -> describe(rule.info())).toList();
    Sarif.Run run =
        new Sarif.Run(
            new Sarif.Tool(new Sarif.Driver("Fencelint", version, described)),
            category.map(name -> new Sarif.Automation(name + "/")).orElse(null),
            List.of(new Sarif.Invocation(results.isComplete(), notifications())),
            "utf16CodeUnits",
            results.findings().stream().map(this::result).toList());
    new GsonBuilder()
        .setPrettyPrinting()
        .disableHtmlEscaping()
        .create()
        .toJson(new Sarif.Log(Sarif.SCHEMA, "2.1.0", List.of(run)), out);
    out.println();
  }

  private static Sarif.Rule describe(RuleInfo rule) {
    String page = RulePage.of(rule).markdown();
    return new Sarif.Rule(
        rule.name(),
        text(rule.summary()),
        text(rule.summary()),
        new Sarif.Help(page, page),
        new Sarif.Configuration(rule.profile() == Profile.DEFAULT, "warning"),
        new Sarif.Properties(List.of("concurrency", "correctness")));
  }

  private Sarif.Result result(Finding finding) {
    List<Sarif.Location> related = new ArrayList<>();
    List<String> lines = new ArrayList<>(List.of(text(finding.message()).text()));
    for (Finding.Note note : finding.related()) {
      // GitHub shows a related location only if the message links to it.
      String name =
          FindingText.place(note.at().fileName(), note.at()).replaceAll("[\\[\\]\\\\]", "\\\\$0");
      lines.add("[%s](%s): %s".formatted(name, related.size() + 1, text(note.message()).text()));
      related.add(new Sarif.Location(related.size() + 1, place(note.at()), text(note.message())));
    }
    lines.add(text(FindingText.fix(finding)).text());
    SarifProofs proofs = new SarifProofs(this::place, SarifFormat::text);
    return new Sarif.Result(
        finding.rule().name(),
        results.severityOf(finding).label(),
        new Sarif.Message(String.join("\n", lines)),
        locations(finding.at()),
        related,
        proofs.codeFlows(finding),
        proofs.fixes(finding, results.source(finding.at()).orElseThrow().text()),
        fingerprints(results.identityOf(finding)));
  }

  /** A reader of SARIF compares the newest version that two logs share. GitHub has its own key. */
  private static Map<String, String> fingerprints(Identity identity) {
    return new TreeMap<>(
        Map.of(
            "fencelint/v1", identity.place().digest(),
            "primaryLocationLineHash", identity.accesses().get(0).digest(),
            "fencelint/v2", identity.accesses().get(0).digest()));
  }

  private List<Sarif.Notification> notifications() {
    return Stream.concat(Notice.about(results).stream(), Notice.aboutCuts(results).stream())
        .map(this::notification)
        .toList();
  }

  private Sarif.Notification notification(Notice notice) {
    return new Sarif.Notification(
        notice.failure() ? "error" : "note", text(notice.message()), locations(notice.at()));
  }

  private List<Sarif.Location> locations(Span at) {
    return List.of(new Sarif.Location(null, place(at), null));
  }

  private Sarif.PhysicalLocation place(Span at) {
    Sarif.Artifact file = new Sarif.Artifact(checkout.uriOf(at.file()));
    int line = Math.max(1, at.line());
    Optional<SourceFile> source = results.source(at);
    if (source.isEmpty()) {
      return new Sarif.PhysicalLocation(file, new Sarif.Region(line, 1, line + 1, 1));
    }
    Excerpt excerpt = Excerpt.of(source.get().text(), at);
    return new Sarif.PhysicalLocation(
        file, new Sarif.Region(line, excerpt.from() + 1, line, excerpt.to() + 1));
  }

  /** SARIF reads {@code [text](target)} as a link, and users' code can have that shape. */
  private static Sarif.Message text(String plain) {
    return new Sarif.Message(plain.replaceAll("\\[([^\\[\\]]*)]\\(", "\\\\[$1\\\\]("));
  }
}
