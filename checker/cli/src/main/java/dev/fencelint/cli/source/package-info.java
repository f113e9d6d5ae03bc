/** Finds, reads and writes the files that the user names. */
@NullMarked
package dev.fencelint.cli.source;

import org.jspecify.annotations.NullMarked;
