package dev.fencelint.rules;

import dev.fencelint.analysis.Contract;
import dev.fencelint.analysis.Follow;
import dev.fencelint.analysis.Publication;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.Variable;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;

/** The user's own names for what messages mention. */
final class Words {
  static final String NO_LOAD_FENCE = "this fence does not order later loads";

  private static final int MOST_QUOTED = 48;

  private Words() {}

  /** The variable of an access, in quotes. */
  static String name(Site site) {
    return name(site.variable());
  }

  static String name(Variable variable) {
    if (Contract.UNACQUIRED.isOn(variable)) {
      return variable.name();
    }
    String nameless =
        variable instanceof Variable.Contents contents && contents.indexed()
            ? "an array element"
            : "the variable";
    return variable.field().isPresent() ? "'" + variable.name() + "'" : nameless;
  }

  /** The operation, as in {@code getOpaque} or {@code a plain load}. */
  static String operation(Site site) {
    Access access = site.access();
    if (access.via() != null) {
      String method = access.via().method();
      // VarHandle's plain modes have the names that are volatile on an atomic.
      return access.isPlain() && method.matches("[gs]et") ? "a plain " + method : method;
    }
    return access.reads()
        ? "a " + access.mode().read().word() + " load"
        : "a " + access.mode().write().word() + " store";
  }

  /** The source of a node if it is short, and otherwise the other words. */
  static String code(Site site, View view, String otherwise) {
    Span span = site.visibleSpan();
    CharSequence source = view.program().source(span.file());
    if (span.end() > source.length()
        || span.start() == span.end()
        || span.end() - span.start() > MOST_QUOTED) {
      return otherwise;
    }
    String code = source.subSequence(span.start(), span.end()).toString();
    return code.lines().count() == 1 ? code : otherwise;
  }

  /** What a follow reads too early, as the start of a sentence. */
  static String earlyRead(Follow follow, View view) {
    String from = name(follow.load());
    return switch (follow.kind()) {
      case READ, INDEX, GUARD -> thingRead(follow.use(), view) + " may be read";
      case CALL -> code(follow.use(), view, "a call") + " may read the state behind " + from;
      case RETURN -> "callers may read the state behind " + from;
    };
  }

  /**
   * The source of a copy or of a for-each loop shows the array, and not the element that is read.
   */
  private static String thingRead(Site read, View view) {
    String code = code(read, view, name(read));
    boolean implicit =
        read.access().target() instanceof ElementOf
            && read.access().via() == null
            && read.visibleFrame().equals(read.node().frame())
            && !code.endsWith("]");
    return implicit ? name(read) : code;
  }

  /** What the publishing thread did to the data. */
  static String written(Publication publication) {
    Site data = publication.data();
    if (publication.kind() == Publication.Kind.ACQUIRED_OBJECT) {
      return "gets the object here";
    } else if (data.node().event() instanceof Access) {
      return "writes " + name(data) + " here";
    }
    return data.node().id() == 0 ? "is given the object here" : "builds the object here";
  }

  /** How to make a load acquire. */
  static String acquire(Site load) {
    return strengthen(load, "read", "getAcquire", "an acquiring load");
  }

  /** How to make a store release. */
  static String release(Site store) {
    return store.access().isUpdate()
        ? "use the release or volatile form of " + operation(store)
        : strengthen(store, "write", "setRelease", "a releasing store");
  }

  private static String strengthen(Site site, String verb, String method, String general) {
    Access access = site.access();
    AtomicCall via = access.via();
    if (via == null && access.target() instanceof FieldOf) {
      return "declare " + name(site) + " volatile";
    }
    boolean hasMethod = via != null && via.method().matches("[gs]et(Plain|Opaque)?");
    return verb + " " + name(site) + " with " + (hasMethod ? method : general);
  }
}
