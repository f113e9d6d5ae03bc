/** Runs JUnit 5 tests under the memory model. Start at {@link dev.fencelint.junit.Explore}. */
@NullMarked
package dev.fencelint.junit;

import org.jspecify.annotations.NullMarked;
