/** Tells whether two accesses can run on two threads at once, and why. */
@NullMarked
package dev.fencelint.threads;

import org.jspecify.annotations.NullMarked;
