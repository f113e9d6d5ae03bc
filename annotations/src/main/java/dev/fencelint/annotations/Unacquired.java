package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a method's result, or a parameter, may come from a load that did not acquire. The duty
 * to acquire passes to whoever follows the value: the caller for a result, and the method itself
 * for a parameter. Comparing the value needs no acquire.
 *
 * <pre>
 * &#64;Unacquired
 * Node peek() {
 *   return (Node) HEAD.getOpaque(this); // fine
 * }
 *
 * int first() {
 *   Node node = peek();
 *   if (node == null) {
 *     return 0;
 *   }
 *   VarHandle.acquireFence(); // without it, MissingAcquire on the next line
 *   return node.value;
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Unacquired {}
