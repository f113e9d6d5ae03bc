package dev.fencelint.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}: runs the method many times under the memory model, and fails with the
 * report of a run that throws or hangs.
 *
 * <p>Each run starts afresh. It initialises the test's classes, makes an instance, and calls the
 * {@code @BeforeAll}, {@code @BeforeEach}, {@code @AfterEach} and {@code @AfterAll} methods. None
 * of them can have parameters, since other extensions do not reach into a run.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(ExploreExtension.class)
public @interface Explore {
  /** The most runs to make. */
  int runs() default 10_000;

  /** The most time to spend on them. */
  int seconds() default 8;

  /** The first run's seed. A report names the seed that replays it. */
  long seed() default 1;
}
