package dev.fencelint.tests;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Programs with ordering bugs. Each method crosses a shape of bug with ways to load or store, and
 * with statements whose effects are easy to miss. A program's {@code apply} runs one method from
 * several states, and tells all that came of it.
 */
final class RandomPrograms {
  static final int METHODS = 12;

  private static final List<String> LOADS =
      List.of(
          "text",
          "this.text",
          "((String) TEXT.getOpaque(this))",
          "cell.getPlain()",
          "peek()",
          "counted()",
          "asserted()",
          "overridden()",
          "self().text",
          "cell.getOpaque()",
          "((String) TEXT.get(this))",
          "other.text",
          "((Derived) other).text",
          "slot(0)",
          "slot(1)",
          "((String) SLOT.get(slots, index))",
          "((String) SLOT.getOpaque(slots, index++ % 2))");

  /** {@code LOAD} stands for a load, and {@code STEP} for a statement. */
  private static final List<String> SHAPES =
      List.of(
          "if (LOAD != null) { STEP return LOAD.trim(); } return null;",
          "if (LOAD == null) { STEP } return LOAD;",
          "if (LOAD == null) STEP return LOAD;",
          "if (LOAD == null)\n  STEP // set\nreturn LOAD;",
          "if (LOAD == null) { if (flag) { STEP } } return LOAD;",
          "if (LOAD == null) { String text = \"own\"; STEP log(text); } return LOAD;",
          "if (LOAD == null) { return null; } else { STEP } return LOAD.trim();",
          "if (LOAD == null) return null; STEP return LOAD.trim() + LOAD.length();",
          "if (LOAD == null) return null; log(LOAD.trim()); STEP return LOAD.trim();",
          "if (flag) if (LOAD != null) return LOAD.trim(); else STEP return null;",
          "if (flag) STEP else if (LOAD != null) return LOAD.trim(); return null;",
          "STEP return LOAD == null ? null : LOAD.trim();",
          "return step() + (LOAD == null ? null : LOAD.trim());",
          "return flag && step() > 0 && LOAD != null ? LOAD.trim() : null;",
          "return LOAD != null && step() > 0 ? LOAD.trim() : null;",
          "int a = step(), b = LOAD == null ? 0 : LOAD.length(); return a + b;",
          "int n = 0; while (LOAD != null && n++ < 2) { log(LOAD.trim()); STEP } return n;",
          "for (int n = 0; n < 2 && LOAD != null; n++) { STEP log(LOAD.trim()); } return null;",
          "if (LOAD != null) for (int n = 0; n < 2; n++) { log(LOAD.trim()); STEP } return null;",
          "int n = 0; out: do { if (LOAD == null) continue out; STEP log(LOAD.trim()); } while (n++ < 1); return n;",
          "if (LOAD != null) { Supplier<String> s = () -> LOAD.trim(); STEP return s.get(); } return null;",
          "Supplier<String> s = () -> LOAD == null ? null : LOAD.trim(); STEP return s.get();",
          "Supplier<String> s = () -> { if (LOAD == null) { STEP } return LOAD; }; return s.get();",
          "try { if (LOAD == null) return null; STEP } finally { log(1); } return LOAD.trim();",
          "if (LOAD == null) return null; try { fail(); } catch (Error e) { STEP } return LOAD.trim();",
          "switch (index) { case 0: if (LOAD == null) break; STEP return LOAD.trim(); default: } return null;",
          "return switch (index) { case 0 -> LOAD == null ? null : LOAD.trim(); default -> step(); };",
          "String seen = LOAD; STEP if (seen != null) return LOAD.trim(); return null;",
          "String seen = LOAD; STEP if (LOAD != null) return seen.trim(); return null;",
          "if (LOAD == null) { this.text = \"set\"; STEP } return LOAD;",
          "if (LOAD == null) { STEP this.text = \"set\"; } return LOAD;",
          "if (LOAD == null) { this.text = \"set\"; } STEP return LOAD;",
          "if (LOAD == null) return null; try { STEP } catch (RuntimeException e) { store(\"caught\"); } return LOAD.trim();",
          "try { STEP if (LOAD == null) return null; } catch (RuntimeException e) { count++; } return LOAD.trim();",
          "if (LOAD == null) return null; try (Closer c = closer) { STEP } return LOAD.trim();",
          "return LOAD == null ? null : noisy + LOAD.trim();",
          "if (isSet()) { STEP return LOAD.trim(); } return null;",
          "if (!((Object) LOAD instanceof Comparable<?> c)) return null; STEP return LOAD.trim() + c;");

  /** Loads of different variables that lie at one offset, or whose coordinates add up alike. */
  private static final List<String> LOOKALIKES =
      List.of(
          "(int) BIG.getOpaque(bytes, 0)",
          "(int) LITTLE.getOpaque(bytes, 0)",
          "(long) WIDE.getOpaque(bytes, 0)",
          "(int) BIG.getOpaque(bytes, 4)");

  /** {@code SEND} stands for the store that publishes, and {@code LATE} for a write after it. */
  private static final List<String> LATE_WRITES =
      List.of(
          "Item made = new Item(); SEND STEP LATE return made;",
          "Item made = new Item(); STEP SEND LATE return made;",
          "Item made = new Item(); try { SEND STEP LATE } finally { log(made); } return null;",
          "Item made = flag ? new Item() : null; SEND STEP LATE return made;",
          "Item made = new Item(); SEND log(made.label); LATE return made;");

  private static final List<String> SENDS =
      List.of("item = made;", "box.set(made);", "other.item = made;", "send(made);");

  private static final List<String> LATES =
      List.of(
          "made.label = \"late\";",
          "made.label = \"late\";",
          "made.label = \"late\" + noisy;",
          "made.label = \"late\" + 7 / index;",
          "made.label = (String) noisy;",
          "made.label = trace;",
          "made.label = \"late\" + Lazy_ID.ZERO;");

  /** These need a fence, whose class's name {@code HIDE} may take. */
  private static final List<String> UNFENCED =
      List.of(
          "HIDE Item seen = box.compareAndExchangeRelease(null, item()); if (seen == null) return 0; STEP return seen.size;",
          "HIDE Item seen = box.compareAndExchangeRelease(null, item()); if (seen != null) return seen.size; else STEP return 0;");

  private static final List<String> HIDERS =
      List.of("", "int VarHandle = 0;", "class VarHandle {}", "int VarHandle = 0, java = 0;");

  /** These leave an edit possible, and are drawn as often as all the others. */
  private static final List<String> QUIET_STEPS =
      List.of(";", "count++;", "count = count / 2 + 1;", "if (flag) steps += 2;");

  private static final List<String> STEPS =
      List.of(
          "log(count);",
          "this.text = \"stored\";",
          "store(\"stored\");",
          "store(null);",
          "callback.run();",
          "hook();",
          "index = 1;",
          "other = new Derived();",
          "other = null;",
          "other = new NAME();",
          "alias[0] = \"aliased\";",
          "if (flag) store(\"\" + count++);",
          "assert changed();",
          "assert flag;",
          "assert (this.text = \"asserted\") != null;",
          "trace += noisy;",
          "trace = noisy + \"!\";",
          "count = boxed;",
          "count += Lazy_ID.ZERO;",
          "Lazy_ID.touch();",
          "count /= index;",
          "count %= index;",
          "count = alias[index + 2].length();",
          "callback = (Runnable) noisy;",
          "alias = new String[index - 1];",
          "for (Object each : many) steps++;",
          "switch (nothing) { default: }",
          "synchronized (nothing) { steps++; }");

  private static final String METHOD =
      """
        static class Lazy_ID {
          static final int ZERO = active.changed() ? 0 : 1;
          static void touch() {}
        }
        private int step_ID() { boolean flag = true; STEP return ++steps; }
        public Object run_ID(boolean flag) {
          SHAPE
        }
      """;

  private static final String PROGRAM =
      """
      import java.lang.invoke.*;
      import java.nio.*;
      import java.util.concurrent.atomic.AtomicReference;
      import java.util.function.*;

      public class NAME implements IntFunction<String> {
        private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(String[].class);
        private static final VarHandle BIG = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        private static final VarHandle LITTLE = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
        private static final VarHandle WIDE = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        private static final VarHandle TEXT;
        static {
          try {
            TEXT = MethodHandles.lookup().findVarHandle(NAME.class, "text", String.class);
          } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
          }
        }

        static NAME active;
        String text;
        String nothing;
        volatile Item item;
        final AtomicReference<String> cell = new AtomicReference<>();
        final AtomicReference<Item> box = new AtomicReference<>();
        final String[] slots = new String[2];
        final ByteBuffer bytes = ByteBuffer.allocateDirect(8);
        String[] alias;
        NAME other;
        Runnable callback;
        Closer closer;
        Object noisy;
        Iterable<Object> many;
        Integer boxed;
        int count, index, steps;
        String trace = "";

        interface Closer extends AutoCloseable { @Override void close(); }
        static final class Item {
          int size;
          String label;
          @Override public String toString() { return label + size; }
        }
        static class Derived extends NAME {
          @Override String overridden() { return count++ == 0 ? text : "derived"; }
          @Override void hook() { store("hooked"); }
        }

        final void store(String value) {
          TEXT.setRelease(this, value);
          cell.set(value);
          SLOT.setRelease(slots, 0, value);
        }
        void fill(long bits) { WIDE.setOpaque(bytes, 0, bits); }
        public int labels() { return item.label.length() + box.get().label.length(); }
        private String items() { return " " + item + box.get(); }
        private boolean changed() { log(items()); store("changed" + steps++); return true; }
        private void send(Item made) { item = made; count /= index; }
        private Item item() { Item made = new Item(); made.size = 3; return made; }
        private boolean isSet() { return text != null; }
        private String slot(int at) { return (String) SLOT.getOpaque(slots, at < 0 ? 0 : at); }
        private String peek() { return text; }
        private String counted() { count++; return text; }
        private String asserted() { assert text != null; return text; }
        String overridden() { return text; }
        void hook() { count++; }
        private NAME self() { count++; return this; }
        private void log(Object value) { trace += value; }
        private void fail() { if (steps == 0) throw new Error(); }

      METHODS
        @Override
        public String apply(int method) {
          String all = "";
          for (int start = 0; start < 4; start++) {
            NAME it = active = new Derived();
            it.store(start < 2 ? "first" : null);
            it.fill(0x0102030405060708L);
            it.box.set(start < 2 ? null : it.item());
            it.alias = it.slots;
            it.other = it;
            it.callback = it::changed;
            it.closer = it::changed;
            it.noisy = new Object() { @Override public String toString() { return "" + it.changed(); } };
            it.many = () -> java.util.List.<Object>of(it.changed()).iterator();
            boolean flag = start % 2 == 0;
            try {
              all += switch (method) { CASES default -> null; };
            } catch (RuntimeException | AssertionError e) {
              all += e.getClass();
            }
            all += " " + it.trace + it.text + it.count + it.index + it.steps + it.items() + "; ";
          }
          return all;
        }
      }
      """;

  private final Random random;

  RandomPrograms(long seed) {
    random = new Random(seed);
  }

  String next(String name) {
    String cases =
        IntStream.range(0, METHODS)
            .mapToObj(id -> "case %d -> it.run_%d(flag); ".formatted(id, id))
            .collect(Collectors.joining());
    String methods =
        IntStream.range(0, METHODS).mapToObj(this::method).collect(Collectors.joining());
    return PROGRAM.replace("METHODS", methods).replace("CASES", cases).replace("NAME", name);
  }

  /** The text of one of a program's methods. */
  static String methodOf(String program, int id) {
    int start = program.indexOf("private int step_" + id + "(");
    return program.substring(start, program.indexOf("\n  }\n", start));
  }

  private String method(int id) {
    return METHOD
        .replace("SHAPE", shape())
        .replace("step()", "step_ID()")
        .replace("STEP", pick(random.nextBoolean() ? QUIET_STEPS : STEPS))
        .replace("_ID", "_" + id);
  }

  private String shape() {
    return switch (random.nextInt(12)) {
      case 0 ->
          "if (%s != 0) { STEP return %s; } return null;"
              .formatted(pick(LOOKALIKES), pick(LOOKALIKES));
      case 1 -> pick(UNFENCED).replace("HIDE", pick(HIDERS));
      case 2, 3, 4 -> pick(LATE_WRITES).replace("SEND", pick(SENDS)).replace("LATE", pick(LATES));
      default -> {
        // Now and then the test loads the variable in another way, or loads another variable.
        String load = pick(LOADS);
        String tested = random.nextInt(4) == 0 ? pick(LOADS) : load;
        yield pick(SHAPES).replaceFirst("LOAD", tested).replace("LOAD", load);
      }
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
