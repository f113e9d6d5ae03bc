/** Runs the command line for a build tool, in a JVM of its own. */
@NullMarked
package dev.fencelint.runner;

import org.jspecify.annotations.NullMarked;
