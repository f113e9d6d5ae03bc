/** The sources as JavaParser and its symbol solver see them, for the tools that rewrite text. */
@NullMarked
package dev.fencelint.cli.parse;

import org.jspecify.annotations.NullMarked;
