package dev.fencelint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that threads use this field without a common lock.
 *
 * <p>Fencelint takes a plain field to belong to one thread until the code shows otherwise. With
 * this annotation it needs no such evidence.
 *
 * <pre>
 * &#64;Shared private String name;
 *
 * String name() {
 *   if (name == null) {
 *     name = compute();
 *   }
 *   return name; // DoubleRelaxedLoad: this second load may still see null
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Shared {}
