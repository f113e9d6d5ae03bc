/** Fencelint as a checker of the Checker Framework. */
@NullMarked
package dev.fencelint.framework;

import org.jspecify.annotations.NullMarked;
