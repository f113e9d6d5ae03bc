/** Writes a check's results: one class a format. */
@NullMarked
package dev.fencelint.cli.format;

import org.jspecify.annotations.NullMarked;
