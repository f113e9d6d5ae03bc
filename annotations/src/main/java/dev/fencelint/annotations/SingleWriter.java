package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that one thread at a time, the owner, writes this field. The owner reads back only what it
 * stored, so its own relaxed loads need no acquire.
 *
 * <p>Fencelint trusts this: it cannot see which thread calls a method.
 *
 * <pre>
 * &#64;Published &#64;SingleWriter private Node tail;
 *
 * void append(Node node) { // the producer alone calls this
 *   Node last = (Node) TAIL.get(this);
 *   node.number = last.number + 1; // fine
 *   TAIL.setRelease(this, node);
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface SingleWriter {}
