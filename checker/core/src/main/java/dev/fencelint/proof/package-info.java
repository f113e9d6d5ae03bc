/** Turns the accesses of a hazard into a litmus test, and asks the memory model about it. */
@NullMarked
package dev.fencelint.proof;

import org.jspecify.annotations.NullMarked;
