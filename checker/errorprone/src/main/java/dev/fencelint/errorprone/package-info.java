/** Fencelint's rules as Error Prone checks. */
@NullMarked
package dev.fencelint.errorprone;

import org.jspecify.annotations.NullMarked;
