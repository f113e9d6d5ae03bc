/**
 * A moving garbage collector for a heap of words.
 *
 * <p>{@link dev.fencelint.gc.Heap} and {@link dev.fencelint.gc.Mutator} are the way in. The three
 * lock-free protocols are in {@code Evacuator}, {@code LoadBarrier} and {@code Allocator}.
 */
@NullMarked
package dev.fencelint.gc;

import org.jspecify.annotations.NullMarked;
