import java.io.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;
import java.util.stream.*;

/** Each method prints the same under the explorer as on the JVM. */
public class Library {
    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    public static void collections() {
        Map<String, Integer> map = new HashMap<>();
        for (int i = 0; i < 40; i++) map.merge("k" + i % 17, i, Integer::sum);
        Deque<Integer> deque = new ArrayDeque<>(map.values());
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.reverseOrder());
        queue.addAll(deque);
        BitSet bits = new BitSet();
        bits.set(3, 70);
        List<Integer> list = new LinkedList<>(deque);
        Collections.shuffle(list, new Random(1));
        show(map, new TreeMap<>(map).headMap("k12"), queue.poll(), bits.cardinality(), list, new LinkedHashSet<>(list), list.toArray(new Integer[0]));
        show(new WeakHashMap<>(Map.of("a", 1)), new IdentityHashMap<>(Map.of("a", 1)), new Vector<>(list).size(), new Hashtable<>(map).get("k3"), Optional.of(1).map(n -> n + 1));
        int[] numbers = new SplittableRandom(2).ints(300, 0, 99).toArray();
        Arrays.sort(numbers);
        show(Arrays.hashCode(numbers), Arrays.equals(numbers, numbers.clone()), Arrays.mismatch(new long[20], new long[21]), Objects.hash(1, "a"));
    }

    public static void streams() {
        show(IntStream.rangeClosed(1, 30).boxed().collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summingInt(n -> n))));
        show(Stream.of("a b", "c").flatMap(s -> Arrays.stream(s.split(" "))).sorted(Comparator.reverseOrder()).collect(Collectors.joining("+")));
        show(DoubleStream.iterate(1, x -> x / 2).limit(9).summaryStatistics(), Stream.of(1, 1, 2).distinct().toList(), LongStream.range(0, 50).parallel().sum());
    }

    public static void formatting() {
        System.out.printf("%5d|%-5s|%08.3f|%x|%b|%c|%e|%%|%,d%n", 42, "ab", Math.PI, -1, true, 'z', 12345.678, 1234567L);
        show(String.format(Locale.ROOT, "%,.2f", 1234.5), String.format(Locale.GERMANY, "%,.2f", 1234.5), "%s".formatted(List.of()), new DecimalFormat("#,##0.0").format(9876.54));
        System.out.print(1.0f);
        System.out.print('c');
        System.out.println(new char[] {'h', '\u00e9'});
        System.out.println();
        System.out.println(5L);
        StringWriter text = new StringWriter();
        new PrintWriter(text).printf("%s", 1).flush();
        show(text, HexFormat.of().formatHex(new byte[] {1, -1}), new StringJoiner(",", "[", "]").add("a"));
    }

    public static void numbers() {
        show(Math.sqrt(2), Math.pow(2, 0.3), Math.sin(1), StrictMath.log(3), Math.floorMod(-7, 3), Math.round(2.5), Math.abs(-0.0), Math.hypot(3, 4), Math.fma(1.5, 2, 3));
        show(Double.parseDouble("1e-7"), Float.toString(1f / 3), Long.toUnsignedString(-1), Integer.toBinaryString(9), Long.parseLong("-12"), Integer.valueOf(7) == Integer.valueOf(7));
        show(BigInteger.TWO.pow(100).mod(BigInteger.valueOf(1_000_003)), new BigDecimal("1.10").divide(new BigDecimal(3), 5, RoundingMode.HALF_UP), new Random(3).nextGaussian());
    }

    public static void text() throws IOException {
        show(Pattern.compile("(\\w+)@(\\p{L}+)").matcher("to ann@home").replaceAll("$2:$1"), "\u00e9\u4e2d".getBytes(StandardCharsets.UTF_8), new String(new byte[] {-61, -87}, "UTF-8"));
        show(Base64.getEncoder().encodeToString("abc".getBytes()), Character.isLetter('\u4e2d'), "b".compareToIgnoreCase("A"), new StringBuffer("ab").reverse(), " a ".trim().toLowerCase());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeLong(258);
        show(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())).readLong(), new BufferedReader(new StringReader("a\nb")).readLine());
    }

    public static void time() {
        show(Duration.ofSeconds(90), LocalDate.of(2020, 2, 28).plusDays(2), Instant.ofEpochSecond(5), TimeUnit.HOURS.toMillis(1), Instant.now().isAfter(Instant.EPOCH), UUID.randomUUID().version());
        long start = System.nanoTime();
        while (System.nanoTime() - start < 5_000_000) Thread.onSpinWait();
        show(System.getProperty("java.specification.version"), Integer.getInteger("no.such.property", 4), Runtime.version().feature(), System.lineSeparator());
    }

    public static void datesAndLocales() throws java.text.ParseException {
        TimeZone utc = TimeZone.getTimeZone("UTC");
        for (Locale locale : List.of(Locale.US, Locale.GERMANY, Locale.ROOT)) {
            java.text.DateFormat format = new java.text.SimpleDateFormat("yyyy MMMM MMM d EEEE EEE w hh:mm:ss.SSS a", locale);
            format.setTimeZone(utc);
            String text = format.format(new Date(1_609_500_000_123L));
            show(text, format.format(new java.text.SimpleDateFormat("yyyyMMdd Z", locale).parse("20200229 +0100")), Calendar.getInstance(utc, locale).getFirstDayOfWeek(), java.text.NumberFormat.getIntegerInstance(locale).format(1234.6));
        }
        show(utc.toZoneId(), utc.getDisplayName(Locale.US), LocalDateTime.now().getYear() > 2000, new Date().toString().length() > 20, new Scanner("1 22").nextInt());
        show(java.text.MessageFormat.format("{0} of {1}", 1234, "a"), LocalTime.NOON.format(java.time.format.DateTimeFormatter.ofPattern("HH:mm")));
    }

    public static void checksumsAndTokens() {
        byte[] bytes = new byte[40];
        new Random(4).nextBytes(bytes);
        java.util.zip.CRC32 crc = new java.util.zip.CRC32();
        crc.update(200);
        crc.update(bytes, 3, 30);
        crc.update(java.nio.ByteBuffer.allocateDirect(40).put(bytes).position(5));
        new java.security.SecureRandom().nextBytes(bytes);
        show(crc.getValue(), Arrays.equals(bytes, new byte[40]), new java.security.SecureRandom().nextInt(1));
    }

    public static void threadsWithoutStarting() {
        ThreadLocal<List<Integer>> local = ThreadLocal.withInitial(ArrayList::new);
        local.get().add(1);
        show(local.get());
        local.remove();
        Thread thread = new Thread(() -> {}, "idle");
        thread.setDaemon(true);
        thread.setPriority(3);
        thread.interrupt();
        show(local.get(), thread.getName(), thread.getState(), thread.isAlive(), thread.isDaemon(), thread.getPriority(), thread.isInterrupted(), Thread.interrupted());
        show(ThreadLocalRandom.current().nextInt(1), new java.lang.ref.WeakReference<>("kept").get(), Math.random() < 1);
    }
}
