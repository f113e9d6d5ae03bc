import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Each method prints the same under the explorer as on the JVM. */
public class Language {
    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void attempt(Runnable action) {
        try {
            action.run();
            show("nothing thrown");
        } catch (RuntimeException | Error e) {
            show(e.getClass().getName());
        }
    }

    sealed interface Shape permits Circle, Box {}

    record Circle(double radius) implements Shape {}

    record Box(int width, long height, String label, char mark, float weight, boolean open) implements Shape {
        Box {
            if (width < 0) throw new IllegalArgumentException("width " + width);
        }
    }

    public static void records() {
        Box box = new Box(1, 2, null, 'x', 0.5f, true);
        show(box, box.hashCode(), box.equals(new Box(1, 2, null, 'x', 0.5f, true)), box.equals("box"));
        show(new Circle(Double.NaN).equals(new Circle(Double.NaN)), new Circle(0.0).equals(new Circle(-0.0)));
        Shape shape = new Circle(1.5);
        if (shape instanceof Circle circle && circle.radius() > 1) show(circle, circle.hashCode());
        attempt(() -> new Box(-1, 0, "", ' ', 0, false));
    }

    enum Colour {
        RED,
        GREEN {
            @Override
            String shade() {
                return "dark";
            }
        };

        String shade() {
            return "plain";
        }
    }

    public static void enumsAndSwitches() {
        for (Colour colour : Colour.values()) {
            int code = switch (colour) {
                case RED -> 1;
                case GREEN -> 2;
            };
            show(colour, code, colour.shade(), Colour.valueOf(colour.name()).ordinal(), colour.getDeclaringClass());
        }
        show(EnumSet.allOf(Colour.class), new EnumMap<>(Map.of(Colour.GREEN, 1)));
        for (String word : List.of("Aa", "BB", "c")) {
            switch (word) {
                case "Aa": show(1);
                case "BB": show(2); break;
                default: show(3);
            }
        }
        for (int n = -2; n < 2000; n = n * n + 3) show(switch (n) { case -2, 7 -> "a"; case 1000, 52 -> "b"; default -> "c"; });
        attempt(() -> Colour.valueOf("BLUE"));
    }

    interface Greeter {
        default String greet() {
            return "hello " + name();
        }

        private String name() {
            return "there";
        }
    }

    interface Loud extends Greeter {
        @Override
        default String greet() {
            return Greeter.super.greet().toUpperCase();
        }
    }

    static class Base implements Greeter, Cloneable {

        int[] data = {1};
        final long stamp = 7;

        Object describe() {
            return "base";
        }

        @Override
        protected Base clone() throws CloneNotSupportedException {
            return (Base) super.clone();
        }
    }

    static class Derived extends Base implements Loud {
        int[] data = {-1};

        @Override
        String describe() {
            return "derived of " + super.describe() + super.data[0] + data[0];
        }

        class Inner {
            int first() {
                return data[0];
            }
        }
    }

    public static void inheritance() throws Exception {
        Base base = new Derived();
        Base copy = base.clone();
        show(base.greet(), base.describe(), new Base().greet(), copy.data == base.data, copy.stamp, ((Derived) copy).new Inner().first());
        show(new Object() {}.getClass().getName(), new Greeter() {}.getClass().getSimpleName(), base instanceof Loud);
    }

    public static void lambdas() {
        int offset = 3;
        long wide = 1L << 40;
        Function<Integer, Long> add = n -> n + offset + wide;
        Supplier<List<String>> make = ArrayList::new;
        BiFunction<String, Integer, Character> charAt = String::charAt;
        IntFunction<int[]> array = int[]::new;
        ToLongFunction<String> length = String::length;
        Runnable marked = (Runnable & Serializable) () -> show("ran");
        Consumer<String> dropsResult = new StringBuilder()::append;
        dropsResult.accept("x");
        marked.run();
        show(add.andThen(String::valueOf).apply(1), make.get(), charAt.apply("abc", 1), array.apply(2), length.applyAsLong("four"), marked instanceof Serializable);
        List<String> words = new ArrayList<>(List.of("pear", "fig", "apple"));
        words.sort(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        words.forEach(System.out::println);
    }

    static Runnable constant() {
        return () -> {};
    }

    public static void aLambdaThatCapturesNothingIsOneObject() {
        show(constant() == constant());
    }

    static int tidy() {
        try {
            try {
                throw new IllegalStateException("inner");
            } finally {
                show("finally");
            }
        } catch (IllegalArgumentException | IllegalStateException e) {
            return e.getMessage().length();
        }
    }

    public static void exceptions() {
        show(tidy());
        try (AutoCloseable resource = () -> { throw new Exception("close"); }) {
            throw new RuntimeException("body", new Error("cause"));
        } catch (Exception e) {
            show(e, e.getCause(), e.getSuppressed(), e.getStackTrace()[0]);
        }
        int[] none = null;
        Object text = "text";
        Object[] strings = new String[1];
        int zero = 0;
        attempt(() -> none[0]++);
        attempt(() -> show((Integer) text));
        attempt(() -> strings[0] = 1);
        attempt(() -> show(strings[1]));
        attempt(() -> show(1 / zero));
        attempt(() -> show(1L % zero));
        attempt(() -> show(new int[zero - 1]));
        attempt(() -> { throw null; });
        attempt(text::notify);
        attempt(() -> { assert zero > 0 : "asserted"; });
        attempt(() -> System.arraycopy(new Object[] {1}, 0, strings, 0, 1));
        attempt(() -> { synchronized (text) { throw new Error(); } });
        show(Thread.holdsLock(text));
    }

    static class Broken {
        static final int VALUE = Integer.parseInt("x");
    }

    static class First {
        static { show("first"); }
        static int a = Second.b + 1;
    }

    static class Second extends First {
        static { show("second"); }
        static int b = a + 10;
    }

    public static void classInitialisation() {
        show(Second.b, First.a);
        attempt(() -> show(Broken.VALUE));
        attempt(() -> show(Broken.VALUE));
    }

    public static void arraysAndStack() {
        long[][] grid = new long[2][3];
        int[][][] ragged = new int[2][1][];
        double[] doubles = {1.5, 2.5};
        byte[] bytes = {127};
        boolean[] flags = {true, false};
        char[] chars = {'a', '\uffff'};
        Base base = new Base();
        long sum = grid[1][2]++ + (grid[0][0] = 5) + (long) (doubles[1] *= 2) + bytes[0]++ + chars[1]++ + base.data.length;
        flags[1] ^= flags[0];
        show(grid, ragged, doubles, bytes, flags, (int) chars[1], sum, grid.clone()[0] == grid[0], grid instanceof Object[], grid.getClass().getName());
    }

    public static void strings() {
        char c = '\u00e9';
        String mixed = "a" + 1 + c + 2L + 1.5f + 1e21 + null + true + (byte) -1 + '\u4e2d' + "\1\2" + List.of(1);
        show(mixed, mixed.hashCode(), mixed.toUpperCase(Locale.ROOT), "lit" == "lit", new String("lit").intern() == "lit");
        show("""
            two
              lines""".lines().map(String::strip).toList(), "a,b,,c".split(","), "x".repeat(3), String.join("-", "a", "b"), "Hello".chars().sum());
    }

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    public static void loopsThatOnlyLookIdle() {
        int total = 0;
        while (total < 10) {
            int inner = 0;
            while (inner < 1) {
                inner++;
                total++;
            }
        }
        int[] box = {0};
        while (box[0] < 5) box[0]++;
        Iterator<Integer> items = Collections.nCopies(5, 0).iterator();
        int count = 0;
        while (items.hasNext()) {
            items.next();
            count++;
        }
        long steps = 0;
        for (StringBuilder text = new StringBuilder(); text.length() < 300; text.append("aaaa")) steps++;
        show(total, box, count, steps, depth(3000));
    }
}
