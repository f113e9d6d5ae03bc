/** Pairs one thread's path with another's, for each shape of protocol that the rules know. */
@NullMarked
package dev.fencelint.protocols;

import org.jspecify.annotations.NullMarked;
