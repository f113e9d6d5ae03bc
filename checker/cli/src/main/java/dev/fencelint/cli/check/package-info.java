/** Drives javac and the engine over sources that need not compile. */
@NullMarked
package dev.fencelint.cli.check;

import org.jspecify.annotations.NullMarked;
