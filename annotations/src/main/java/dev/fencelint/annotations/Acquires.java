package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that this method acquires: what its caller reads afterwards is ordered after the method's
 * load, or after the caller's own earlier loads where the method is a fence.
 *
 * <p>It is trusted on an abstract or native method, and checked where there is a body.
 *
 * <pre>
 * interface Barriers {
 *   &#64;Acquires
 *   void afterLoad();
 * }
 *
 * Node node = (Node) HEAD.getOpaque(this);
 * barriers.afterLoad();
 * return node.value; // fine
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Acquires {}
