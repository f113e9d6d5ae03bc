/** Turns javac's trees, and simple methods of class files, into the IR. */
@NullMarked
package dev.fencelint.lower;

import org.jspecify.annotations.NullMarked;
