/** One graph: its dominators and loops, what its tests say, and the search for a feasible path. */
@NullMarked
package dev.fencelint.flow;

import org.jspecify.annotations.NullMarked;
