package dev.fencelint.analysis;

import dev.fencelint.analysis.Proposal.Mark;
import dev.fencelint.analysis.Proposal.OnField;
import dev.fencelint.analysis.Proposal.OnMethod;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.link.Contract;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.threads.Evidence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Infers contracts from the orderings that code has. Unlike a rule, it joins what all the files
 * show, so a writer and a reader need not know of each other.
 */
public final class ContractInference {
  private static final String SHARED = "Shared";

  /** What the files show of one field, and of the array or atomic that it holds. */
  private static final class Signs {
    final Set<FieldRef> usedBeforeRelease = new HashSet<>();
    final Set<FieldRef> usedAfterAcquire = new HashSet<>();
    final Set<MethodRef> relaxedGetters = new LinkedHashSet<>();
    boolean releasesValue;
    boolean acquired;
    boolean shared;
    boolean readByOwner;
    boolean manyWriters;

    boolean isPublished() {
      return (releasesValue && acquired)
          || !Collections.disjoint(usedBeforeRelease, usedAfterAcquire);
    }
  }

  private final Map<FieldRef, Signs> fields = new LinkedHashMap<>();
  private final Set<OnMethod> effects = new LinkedHashSet<>();
  private final Map<MethodRef, Span> declarations = new HashMap<>();

  public void add(FileAnalysis analysis) {
    for (MethodFacts method : analysis.file().methods()) {
      method.sites().filter(site -> !site.isPrivate()).forEach(site -> addAccess(site, analysis));
      for (Node node : method.graph().nodes()) {
        addEffects(new Site(method, node), analysis);
      }
    }
  }

  /** The contracts that are not declared yet. */
  public List<Proposal> proposals() {
    List<Proposal> all = new ArrayList<>();
    fields.forEach((field, signs) -> all.add(new Proposal(marks(field, signs))));
    effects.forEach(effect -> all.add(new Proposal(List.of(effect))));
    return all.stream().filter(proposal -> !proposal.marks().isEmpty()).toList();
  }

  /** Where a method of one of the proposals is declared. */
  public Optional<Span> declaration(MethodRef method) {
    return Optional.ofNullable(declarations.get(method));
  }

  private static List<Mark> marks(FieldRef field, Signs signs) {
    List<Mark> marks = new ArrayList<>();
    Set<String> declared = field.annotations();
    if (declared.contains(Contract.PUBLISHED.annotation())) {
      return marks;
    } else if (signs.isPublished()) {
      marks.add(new OnField(field, Contract.PUBLISHED.annotation()));
      if (signs.readByOwner
          && !signs.manyWriters
          && !declared.contains(Contract.SINGLE_WRITER.annotation())) {
        marks.add(new OnField(field, Contract.SINGLE_WRITER.annotation()));
      }
      signs.relaxedGetters.forEach(
          getter -> marks.add(new OnMethod(getter, Contract.UNACQUIRED.annotation())));
    } else if (signs.shared && !field.is(Trait.VOLATILE) && !declared.contains(SHARED)) {
      marks.add(new OnField(field, SHARED));
    }
    return marks;
  }

  private void addAccess(Site site, FileAnalysis analysis) {
    FieldRef field = site.variable().field().orElse(null);
    if (field == null || site.variable().isDeclared(Contract.UNACQUIRED)) {
      return;
    }
    Signs signs = fields.computeIfAbsent(field, any -> new Signs());
    Access access = site.access();
    signs.manyWriters |= access.isUpdate() && !site.isBareAccessor();
    signs.shared |=
        site.variable() instanceof Variable.Field
            && analysis.sharing().of(site).filter(ContractInference::showsNoCommonLock).isPresent();
    if (access.writes() && isOrderedStore(site)) {
      signs.releasesValue |= analysis.publications().ofValue(site, Cover.ALL_PATHS).isPresent();
      addData(site, site.graph().before(site.node()), Access::writes, signs.usedBeforeRelease);
    }
    if (access.reads() && Ordering.acquires(site)) {
      signs.acquired = true;
      // A counter or a seed that is only ever stepped is no flag.
      if (access.mode().kind() != AccessMode.Kind.RMW
          && !site.graph().waysOn(site.node()).isEmpty()
          && !site.isLocked()) {
        addData(
            site,
            site.graph().after(site.node(), any -> true),
            any -> true,
            signs.usedAfterAcquire);
      }
    } else if (access.reads()) {
      addRelaxedRead(site, analysis, signs);
    }
  }

  private void addRelaxedRead(Site load, FileAnalysis analysis, Signs signs) {
    if (analysis.owners().isOwners(load)) {
      signs.readByOwner = true;
    } else if (load.isBareAccessor()
        && load.access().isLoad()
        && !load.access().type().isPrimitive()
        && analysis
            .follows()
            .firstUnacquired(load, follow -> follow.kind() == Follow.Kind.RETURN)
            .isPresent()
        && locate(load.method().method(), analysis)) {
      signs.relaxedGetters.add(load.method().method());
    }
  }

  private static boolean isOrderedStore(Site store) {
    return store.access().mode().write().releases()
        || (store.isAtomic() && Ordering.releases(store));
  }

  /** Data is what has no ordering of its own, and no lock. */
  private static void addData(
      Site flag, Stream<Node> nodes, Predicate<Access> wanted, Set<FieldRef> data) {
    nodes
        .filter(
            node ->
                node.event() instanceof Access access
                    && wanted.test(access)
                    && !access.isFinal()
                    && !access.isUpdate())
        .filter(
            node ->
                node.access().mode().read().isRelaxed() || node.access().mode().write().isRelaxed())
        .map(flag::at)
        .filter(site -> !flag.sameVariable(site.node()) && !site.isPrivate())
        .forEach(site -> site.variable().field().ifPresent(data::add));
  }

  private static boolean showsNoCommonLock(Evidence evidence) {
    return !evidence.weak()
        && evidence.kind() != Evidence.Kind.LOCKED
        && evidence.kind() != Evidence.Kind.ANNOTATED;
  }

  /** A method that is nothing but one ordered access or one fence exists for that ordering. */
  private void addEffects(Site site, FileAnalysis analysis) {
    Node node = site.node();
    Frame frame = node.frame();
    MethodRef method = frame.method();
    boolean acquires;
    boolean releases;
    if (node.event() instanceof Access access && access.via() != null) {
      // On a void method, @Acquires would promise a fence.
      acquires = access.mode().read().acquires() && !method.result().equals(TypeRef.VOID);
      releases = access.mode().write().releases();
    } else if (node.event() instanceof Fence fence && Contract.isFenceLike(method)) {
      acquires = fence.kind().implies(FenceKind.ACQUIRE);
      releases = fence.kind().implies(FenceKind.RELEASE);
    } else {
      return;
    }
    if ((acquires || releases)
        && !method.isInitializer()
        && site.method().isAccessor(frame, node)
        && locate(method, analysis)) {
      for (Contract effect : List.of(Contract.ACQUIRES, Contract.RELEASES)) {
        if ((effect == Contract.ACQUIRES ? acquires : releases)
            && !effect.binds(method, analysis.program())) {
          effects.add(new OnMethod(method, effect.annotation()));
        }
      }
    }
  }

  private boolean locate(MethodRef method, FileAnalysis analysis) {
    analysis
        .program()
        .body(method)
        .filter(Body::hasSource)
        .ifPresent(body -> declarations.put(method, body.declaration()));
    return declarations.containsKey(method);
  }
}
