/** Writes the contracts that the engine infers into the sources. */
@NullMarked
package dev.fencelint.cli.annotate;

import org.jspecify.annotations.NullMarked;
