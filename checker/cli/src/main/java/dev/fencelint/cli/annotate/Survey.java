package dev.fencelint.cli.annotate;

import dev.fencelint.analysis.ContractInference;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Review;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One check of the sources, with the contracts that they suggest and the causes of new findings.
 */
final class Survey implements SourceCheck.Listener {
  /**
   * A finding that the sources did not have at first.
   *
   * @param suspects the fields and methods whose contracts may have brought it, likeliest first
   */
  record Objection(Finding finding, List<Object> suspects) {}

  private final ContractInference protocol = new ContractInference();
  private final List<Objection> objections = new ArrayList<>();
  private final Optional<Results> first;
  private final SourceCheck.Listener progress;

  private final Predicate<SourceFile> wanted;

  Survey(Optional<Results> first, Predicate<SourceFile> wanted, SourceCheck.Listener progress) {
    this.wanted = wanted;
    this.first = first;
    this.progress = progress;
  }

  ContractInference protocol() {
    return protocol;
  }

  List<Objection> objections() {
    return objections;
  }

  @Override
  public void checked(int count, int total) {
    progress.checked(count, total);
  }

  @Override
  public boolean wants(SourceFile file) {
    return wanted.test(file);
  }

  @Override
  public void reviewed(SourceFile file, Review review, Supplier<Optional<FileAnalysis>> facts) {
    Optional<FileAnalysis> analysis = facts.get();
    analysis.ifPresent(protocol::add);
    Review old = first.map(results -> results.reviews().get(file.toUri())).orElse(review);
    List<MethodFacts> methods =
        analysis.map(known -> List.copyOf(known.file().methods())).orElse(List.of());
    for (Finding finding : review.report().findings()) {
      if (!old.identities().containsValue(review.identities().get(finding))) {
        objections.add(new Objection(finding, suspects(finding, methods)));
      }
    }
  }

  /** The fault is a relaxed access: a store where the finding is shown, or a load in its notes. */
  private static List<Object> suspects(Finding finding, List<MethodFacts> methods) {
    List<Span> places =
        Stream.concat(Stream.of(finding.at()), finding.related().stream().map(Finding.Note::at))
            .toList();
    boolean store = finding.rule().name().equals("MissingRelease");
    List<Site> relaxed =
        methods.stream()
            .flatMap(method -> (store ? method.relaxedWrites() : method.relaxedReads()).stream())
            .toList();
    List<Object> suspects = new ArrayList<>();
    methods.stream()
        .filter(
            method ->
                finding.related().isEmpty() && method.graph().entry().span().equals(finding.at()))
        .forEach(method -> suspects.add(method.method()));
    for (int turn = 0; turn < places.size(); turn++) {
      Span place = places.get((store ? turn : turn + 1) % places.size());
      for (Site site : relaxed) {
        if (site.node().span().equals(place) || site.visibleSpan().equals(place)) {
          site.variable().field().ifPresent(suspects::add);
          suspects.add(site.node().frame().method());
        }
      }
    }
    return suspects;
  }
}
