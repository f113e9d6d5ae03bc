package latewrite;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The map of a context that a method has just made has no takers yet. */
final class OwnContext {
  static final class Call { String name; }

  static final ThreadLocal<OwnContext> CURRENT = new ThreadLocal<>();
  private final Map<String, Call> data = new ConcurrentHashMap<>();

  static void enter(String name) {
    OwnContext context = new OwnContext();
    CURRENT.set(context);
    Call call = new Call();
    context.data.put("call", call);
    call.name = name;
  }

  int nameLength() { return data.get("call").name.length(); }
}
