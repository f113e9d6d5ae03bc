/** Mutation testing for orderings: weakens one at a time in memory, and checks again. */
@NullMarked
package dev.fencelint.cli.mutate;

import org.jspecify.annotations.NullMarked;
