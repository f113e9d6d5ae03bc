/** Compares the sources with an earlier revision in git. */
@NullMarked
package dev.fencelint.cli.history;

import org.jspecify.annotations.NullMarked;
