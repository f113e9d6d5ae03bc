/** Litmus tests on their way in and out: batch files, drawings of executions, jcstress source. */
@NullMarked
package dev.fencelint.cli.litmus;

import org.jspecify.annotations.NullMarked;
