/** The command line: one class a command. */
@NullMarked
package dev.fencelint.cli;

import org.jspecify.annotations.NullMarked;
