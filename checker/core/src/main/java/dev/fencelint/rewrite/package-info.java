/** Writes a repair as edits to one file's text, where its trees show that to be safe. */
@NullMarked
package dev.fencelint.rewrite;

import org.jspecify.annotations.NullMarked;
