/** The page of each rule, for the docs, {@code explain}, SARIF and the editor. */
@NullMarked
package dev.fencelint.cli.manual;

import org.jspecify.annotations.NullMarked;
