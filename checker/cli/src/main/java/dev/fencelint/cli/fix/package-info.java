/** Applies the fixes of findings to source files, or shows them as a diff. */
@NullMarked
package dev.fencelint.cli.fix;

import org.jspecify.annotations.NullMarked;
