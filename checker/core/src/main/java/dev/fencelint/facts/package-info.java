/**
 * What holds at each access of one graph: its variable, its locks, whether its object has escaped,
 * and its ordering.
 */
@NullMarked
package dev.fencelint.facts;

import org.jspecify.annotations.NullMarked;
