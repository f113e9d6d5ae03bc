/** Runs a test's class files many times under the memory model. Start at {@code Explorer}. */
@NullMarked
package dev.fencelint.explorer;

import org.jspecify.annotations.NullMarked;
