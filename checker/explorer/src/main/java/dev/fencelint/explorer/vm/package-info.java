/** Interprets bytecode, and schedules the interpreted threads. */
@NullMarked
package dev.fencelint.explorer.vm;

import org.jspecify.annotations.NullMarked;
