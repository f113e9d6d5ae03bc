package dev.fencelint.rules;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.link.Contract;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Publication;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's own names for what messages mention. */
final class Words {
  static final String NO_LOAD_FENCE = "this fence does not order later loads";

  private static final int MOST_QUOTED = 48;

  private static final Pattern FIRST_NAME =
      Pattern.compile("^(\\p{javaJavaIdentifierPart}+)\\s*(\\[|\\.\\w+\\(|$)");
  private static final Pattern FIRST_ARGUMENT =
      Pattern.compile("^[^(]*\\(\\s*(?!null)(\\p{javaJavaIdentifierPart}+)\\s*[,)]");

  private Words() {}

  /** The variable of an access, in quotes. One that no field holds is named after the source. */
  static String name(Site site) {
    Variable variable = site.variable();
    if (variable.isDeclared(Contract.UNACQUIRED)) {
      return variable.name();
    } else if (variable.field().isPresent()) {
      return "'" + variable.name() + "'";
    }
    Access access = site.node().event() instanceof Access it ? it : null;
    boolean isArgument =
        access != null
            && access.via() != null
            && (access.via().route() == Route.HANDLE || access.via().route() == Route.UNSAFE);
    Matcher holder =
        (isArgument ? FIRST_ARGUMENT : FIRST_NAME).matcher(source(site.node().span(), site));
    boolean isIndexed = variable instanceof Variable.Contents contents && contents.indexed();
    return holder.find()
        ? "'" + holder.group(1) + (isIndexed ? "[]'" : "'")
        : isIndexed ? "the element" : "the variable";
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
  static String code(Site site, String otherwise) {
    String code = source(site.visibleSpan(), site);
    return code.length() <= MOST_QUOTED && code.lines().count() == 1 ? code : otherwise;
  }

  private static String source(Span span, Site site) {
    CharSequence text = site.method().linker().program().source(span.file());
    return span.end() > text.length() ? "" : text.subSequence(span.start(), span.end()).toString();
  }

  /** The method that a user would say a node is in. */
  static String method(MethodRef method) {
    String name = method.name();
    if (method.isLambda()) {
      return "the lambda in "
          + method(
              MethodRef.implicit(
                  method.owner(), name.substring(0, name.indexOf(MethodRef.LAMBDA))));
    }
    return method.isConstructor()
        ? "the constructor of " + method.owner().simpleName()
        : name.startsWith("<")
            ? "the initializer of " + method.owner().simpleName()
            : method.title();
  }

  /** What a follow does too early, as the start of a sentence. */
  static String earlyUse(Follow follow) {
    String from = name(follow.load());
    Site use = follow.use();
    return switch (follow.kind()) {
      case READ, WRITE, INDEX, GUARD ->
          use.node().reads() ? thingRead(use) + " may be read" : name(use) + " may be written";
      case CALL ->
          code(use, ((Call) use.node().event()).method().title())
              + " may read the state behind "
              + from;
      case RETURN -> "callers may read the state behind " + from;
      case PROCEED -> (use.node().isExit() ? "the caller" : code(use, "this code")) + " may go on";
    };
  }

  /** What the other thread may not have done by then, as the end of that sentence. */
  static String notYet(Follow follow) {
    return follow.use().node().writes() && !follow.use().node().reads()
        ? "is done with it"
        : "has made it visible";
  }

  /**
   * The source of a copy or of a for-each loop shows the array, and not the element that is read.
   */
  private static String thingRead(Site read) {
    String code = code(read, name(read));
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
      return (data.node().writes() ? "writes " : "reads ") + name(data) + " here";
    }
    if (publication.kind() == Publication.Kind.SECTION) {
      return data.node().id() == 0 ? "comes here from its own work" : "does its work here";
    }
    return data.node().id() == 0 ? "is given the object here" : "builds the object here";
  }

  /** How to make a load acquire. */
  static String acquire(Site load) {
    return load.access().isUpdate()
        ? "use the acquire or volatile form of " + operation(load)
        : strengthen(load, "read", "getAcquire", "an acquiring load");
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
