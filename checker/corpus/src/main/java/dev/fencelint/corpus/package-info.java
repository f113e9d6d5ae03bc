/** Compares Fencelint's findings on real projects with a list of judged findings. */
@NullMarked
package dev.fencelint.corpus;

import org.jspecify.annotations.NullMarked;
