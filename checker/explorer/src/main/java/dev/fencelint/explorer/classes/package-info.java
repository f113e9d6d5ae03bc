/** Loads class files, resolves their members, and links {@code invokedynamic}. */
@NullMarked
package dev.fencelint.explorer.classes;

import org.jspecify.annotations.NullMarked;
