package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that data is handed from thread to thread through this field. Its stores must release, and
 * those of its loads that are followed must acquire, by their own mode or by a fence.
 *
 * <p>On a field that holds an array or an atomic, it covers the elements or the value inside as
 * well. It implies {@link Shared}.
 *
 * <p>The contract stands when both sides are weakened at once, which leaves nothing to infer it
 * from.
 *
 * <pre>
 * &#64;Published private Node head;
 *
 * void publish(Node node) {
 *   HEAD.setOpaque(this, node); // MissingRelease
 * }
 *
 * int first() {
 *   Node node = (Node) HEAD.getOpaque(this);
 *   return node.value; // MissingAcquire
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Published {}
