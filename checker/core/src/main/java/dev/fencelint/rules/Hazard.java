package dev.fencelint.rules;

import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Span;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Profile;
import dev.fencelint.threads.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a rule has found, in terms of a method's graph. {@link Findings} places it in the source.
 */
public final class Hazard {
  /** The part of an access that is at fault. Each part gets one finding at most. */
  public enum Aspect {
    READ,
    WRITE,
    /** The choice of the operation as a whole. */
    OPERATION
  }

  record Remark(Site site, String words) {}

  private final Site fault;
  private final Aspect aspect;
  private final String message;
  private final List<Remark> remarks = new ArrayList<>();
  private final List<Finding.Note> asides = new ArrayList<>();
  private final List<Site> explained = new ArrayList<>();
  private @Nullable Frame exactFrame;
  private Site at;
  private Site partner;
  private Site context;
  private String advice = "";
  private Profile profile = Profile.DEFAULT;
  private boolean dependsOnOrdering = true;
  private boolean isLastResort;
  private @Nullable Scenario scenario;
  private @Nullable Remedy remedy;

  Hazard(Site fault, Aspect aspect, String message) {
    this.fault = fault;
    this.aspect = aspect;
    this.message = message;
    this.at = fault;
    this.partner = fault;
    this.context = fault;
  }

  /** Reports it at another node of the same graph than the faulty one. */
  Hazard shownAt(Site site) {
    at = site;
    return this;
  }

  /** Names a node of the same graph that the reader must see beside the faulty one. */
  Hazard beside(Site site) {
    partner = site;
    return this;
  }

  /** Names a node of the same graph without which the faulty one would be right. */
  Hazard causedBy(Site site) {
    context = site;
    return this;
  }

  /** Reports it in the given frame even if that is an accessor, since no caller can mend it. */
  Hazard exactlyIn(Frame frame) {
    exactFrame = frame;
    return regardlessOfCallees();
  }

  /** Says that no lock or fence in a method that is out of view could make it harmless. */
  Hazard regardlessOfCallees() {
    dependsOnOrdering = false;
    return this;
  }

  /** Says that any other account of the same fault, by the same rule, tells more. */
  Hazard asLastResort() {
    isLastResort = true;
    return this;
  }

  boolean isLastResort() {
    return isLastResort;
  }

  boolean dependsOnOrdering() {
    return dependsOnOrdering;
  }

  /** Names another read for which this finding is the better account. */
  Hazard alsoExplains(Site read) {
    explained.add(read);
    return this;
  }

  Hazard note(Site site, String words) {
    remarks.add(new Remark(site, words));
    return this;
  }

  Hazard note(Span place, String words) {
    asides.add(new Finding.Note(place, words));
    return this;
  }

  /** The notes at places that are in no graph of the hazard. */
  List<Finding.Note> asides() {
    return asides;
  }

  /** Says why a fence on the faulty path, which its author may rely on, does not help. */
  Hazard noteFences(PathSegment segment, String words) {
    segment.path().stream()
        .filter(node -> node.event() instanceof Fence)
        .limit(1)
        .forEach(fence -> note(segment.from().at(fence), words));
    return this;
  }

  /** Shows where a faulty path leaves or enters a callee, which is where a fence would go. */
  Hazard noteCallees(PathSegment segment, String missing) {
    Frame first = segment.from().visibleFrame();
    Frame last = segment.to().visibleFrame();
    Frame common = first.around(last);
    segment.path().stream()
        .filter(
            node ->
                node.event() instanceof Return
                    && node.frame().equals(first)
                    && !first.equals(common))
        .limit(1)
        .forEach(
            end ->
                note(
                    segment.from().at(end),
                    first.method().name() + " returns here with no " + missing));
    segment.path().stream()
        .filter(
            node ->
                common.equals(node.frame().caller())
                    && node.frame().encloses(last)
                    && !last.equals(common))
        .limit(1)
        .forEach(
            start ->
                note(
                    segment.from().at(start),
                    start.frame().method().name() + " gets here with no " + missing));
    return this;
  }

  /** Says why the variable counts as shared, where the access itself does not show it. */
  Hazard sharedBy(Evidence evidence) {
    evidence
        .site()
        .ifPresent(
            site -> {
              remarks.removeIf(
                  remark ->
                      remark.site().node().span().equals(site.node().span())
                          && !site.equals(fault)
                          && evidence.kind() != Evidence.Kind.ATOMIC
                          && evidence.kind() != Evidence.Kind.LOCKED);
              note(site, Words.name(site) + " " + evidence.kind().words());
            });
    return pedanticIf(evidence.weak());
  }

  Hazard advise(String words) {
    advice = words;
    return this;
  }

  Hazard pedanticIf(boolean pedantic) {
    profile = pedantic ? Profile.PEDANTIC : profile;
    return this;
  }

  Hazard failsIn(Scenario failure) {
    scenario = failure;
    return this;
  }

  Hazard mendedBy(Remedy change) {
    remedy = change;
    return this;
  }

  Optional<Remedy> remedy() {
    return Optional.ofNullable(remedy);
  }

  public Site fault() {
    return fault;
  }

  public Aspect aspect() {
    return aspect;
  }

  public Site at() {
    return at;
  }

  public Site partner() {
    return partner;
  }

  public Optional<Scenario> scenario() {
    return Optional.ofNullable(scenario);
  }

  Optional<Frame> exactFrame() {
    return Optional.ofNullable(exactFrame);
  }

  List<Site> explained() {
    return explained;
  }

  Site context() {
    return context;
  }

  String message() {
    return message;
  }

  List<Remark> remarks() {
    return remarks;
  }

  String advice() {
    return advice;
  }

  Profile profile() {
    return profile;
  }
}
