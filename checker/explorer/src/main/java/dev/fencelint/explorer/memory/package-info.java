/** The heap, the execution graph of a run, and which writes a load may see. */
@NullMarked
package dev.fencelint.explorer.memory;

import org.jspecify.annotations.NullMarked;
