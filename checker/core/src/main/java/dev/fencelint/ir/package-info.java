/** A method as a control-flow graph of memory events, with no trace of javac. */
@NullMarked
package dev.fencelint.ir;

import org.jspecify.annotations.NullMarked;
