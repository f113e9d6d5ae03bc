/** The language server: checks the files that are open in an editor, as they are typed. */
@NullMarked
package dev.fencelint.cli.lsp;

import org.jspecify.annotations.NullMarked;
