package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that this method releases: what its caller wrote before is ordered before the method's
 * store, or before the caller's own later stores where the method is a fence.
 *
 * <p>It is trusted on an abstract or native method, and checked where there is a body.
 *
 * <pre>
 * interface Barriers {
 *   &#64;Releases
 *   void beforeStore();
 * }
 *
 * node.value = 42;
 * barriers.beforeStore();
 * HEAD.setOpaque(this, node); // fine
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Releases {}
