/** Chooses schedules and stale loads, and shrinks a failing run. */
@NullMarked
package dev.fencelint.explorer.search;

import org.jspecify.annotations.NullMarked;
