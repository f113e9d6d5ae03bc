/**
 * Joins a method to what it uses: its callees, its handles, and the values that fields are given.
 */
@NullMarked
package dev.fencelint.link;

import org.jspecify.annotations.NullMarked;
