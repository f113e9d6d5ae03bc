package dev.fencelint.explorer.memory;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All objects, by index. The lasting ones are the start of every run. A run's own are dropped at
 * its end, and its changes to lasting ones are undone.
 *
 * <p>A reference is the index in the low half of a {@code long}; see {@link FinalFields} for the
 * high half.
 */
public final class Heap {
  /** How much one run may allocate. Nothing is collected before it ends. */
  public static final int MAX_MEGABYTES = 128;

  private static final int FIRST_OF_RUN = 1 << 19;
  private static final int HEADER_BYTES = 80;

  private @Nullable HeapObject[] objects = new HeapObject[FIRST_OF_RUN + 4096];
  private final List<Saved> saved = new ArrayList<>();
  private boolean interfered;
  private int nextLasting = 1;
  private int next = FIRST_OF_RUN;
  private long allocated;
  private boolean lasting;

  /** The other state of a lasting object that the run has changed. */
  private static final class Saved {
    final HeapObject object;
    final long[] slots;
    final byte[] bytes;

    Saved(HeapObject object) {
      this.object = object;
      slots = object.slots.clone();
      bytes = object.bytes.clone();
    }

    void restore() {
      System.arraycopy(slots, 0, object.slots, 0, slots.length);
      System.arraycopy(bytes, 0, object.bytes, 0, bytes.length);
    }
  }

  /** Whom new objects belong to. */
  int allocator = HeapObject.SHARED;

  /** Null for the null reference. */
  public @Nullable HeapObject find(long reference) {
    return objects[(int) reference];
  }

  /** Null unless {@code index} is that of a block of native memory. */
  public @Nullable HeapObject findBlock(long index) {
    HeapObject object = index < objects.length ? objects[(int) index] : null;
    return object != null && object.isNative ? object : null;
  }

  public HeapObject get(long reference) {
    return requireNonNull(find(reference));
  }

  public HeapObject newInstance(VmClass type) {
    return allocate(type, -1, type.layout.size(), 0);
  }

  public HeapObject newArray(VmClass type, long length) {
    Kind kind = requireNonNull(type.component).kind;
    return kind == Kind.REFERENCE
        ? allocate(type, length, length, 0)
        : allocate(type, length, 0, length * kind.bytes);
  }

  public HeapObject newStatics(VmClass type) {
    HeapObject statics = lastingly(() -> allocate(type, -1, type.statics.size(), 0));
    statics.owner = type.origin == Origin.USER ? HeapObject.SHARED : HeapObject.INHERITED;
    return statics;
  }

  /** Whatever {@code work} allocates or writes outlasts the run. */
  public <T> T lastingly(Supplier<T> work) {
    boolean before = lasting;
    lasting = true;
    try {
      return work.get();
    } finally {
      lasting = before;
    }
  }

  public boolean isLasting() {
    return lasting;
  }

  /** Objects that the run allocates from now on have this index or a higher one. */
  public int mark() {
    return next;
  }

  public Stream<HeapObject> all() {
    return IntStream.concat(IntStream.range(1, nextLasting), IntStream.range(FIRST_OF_RUN, next))
        .mapToObj(this::get);
  }

  /** Must come before any change to an object's contents or monitor. */
  public void willChange(HeapObject object) {
    if (lasting) {
      interfered |= object.isSaved;
    } else if (object.id < FIRST_OF_RUN && !object.isSaved) {
      object.isSaved = true;
      saved.add(new Saved(object));
    }
  }

  /**
   * Does lasting work in the middle of a run, on the heap as it was before the run. Returns false
   * if the work changed what the run has changed too, so that the run must start again.
   */
  public boolean behindTheRun(Runnable work) {
    List<Saved> current = saved.stream().map(original -> new Saved(original.object)).toList();
    saved.forEach(Saved::restore);
    interfered = false;
    lasting = true;
    try {
      work.run();
    } finally {
      lasting = false;
      if (interfered) {
        saved.replaceAll(stale -> new Saved(stale.object));
      }
      current.forEach(Saved::restore);
    }
    return !interfered;
  }

  /** Undoes the last run. */
  public void reset() {
    for (Saved original : saved) {
      original.restore();
      HeapObject object = original.object;
      object.isSaved = false;
      object.monitor = null;
      object.freeze = null;
      object.variables = null;
    }
    saved.clear();
    Arrays.fill(objects, FIRST_OF_RUN, next, null);
    next = FIRST_OF_RUN;
    allocated = 0;
    allocator = HeapObject.SHARED;
  }

  /** Memory outside the heap. Its address is a number, so any thread may come to hold it. */
  public HeapObject newBlock(VmClass bytes, long length) {
    HeapObject block = newArray(bytes, length);
    block.owner = HeapObject.SHARED;
    block.isNative = true;
    return block;
  }

  private HeapObject allocate(VmClass type, long length, long slots, long bytes) {
    allocated += HEADER_BYTES + 8 * slots + bytes;
    if (allocated > (long) MAX_MEGABYTES << 20 || length > Integer.MAX_VALUE) {
      throw new CannotRun("one run allocates more than the limit of " + MAX_MEGABYTES + " MB");
    }
    if (nextLasting == FIRST_OF_RUN) {
      throw new CannotRun("the JDK's classes and interned strings need too many objects");
    }
    if (next == objects.length) {
      objects = Arrays.copyOf(objects, next + next / 2);
    }
    int id = lasting ? nextLasting++ : next++;
    int owner = lasting ? HeapObject.INHERITED : allocator;
    HeapObject object = new HeapObject(id, type, (int) length, (int) slots, (int) bytes, owner);
    objects[id] = object;
    return object;
  }
}
