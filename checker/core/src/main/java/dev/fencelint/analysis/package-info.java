/** Puts the services together, for a compilation and for the check of one file. */
@NullMarked
package dev.fencelint.analysis;

import org.jspecify.annotations.NullMarked;
