/** Finds and reads the Java files that the user names. */
@NullMarked
package dev.fencelint.cli.source;

import org.jspecify.annotations.NullMarked;
