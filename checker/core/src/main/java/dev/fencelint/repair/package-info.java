/** Chooses the cheapest change to the code that the memory model accepts. */
@NullMarked
package dev.fencelint.repair;

import org.jspecify.annotations.NullMarked;
