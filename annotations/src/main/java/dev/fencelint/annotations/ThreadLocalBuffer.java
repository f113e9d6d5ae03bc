package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose instances each serve one thread from a chunk of a shared resource.
 *
 * <p>The rule BufferNeverRefilled reports code that answers a refused request from a shared atomic
 * and never gives the buffer a new chunk.
 *
 * <pre>
 * &#64;ThreadLocalBuffer
 * final class Buffer {
 *   int allocate(int size) { ... } // -1 when exhausted
 *   void refill(int start, int size) { ... }
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ThreadLocalBuffer {}
