/**
 * Finds the accesses to a variable across the compilation, and builds only the graphs that can
 * matter.
 */
@NullMarked
package dev.fencelint.index;

import org.jspecify.annotations.NullMarked;
