/** Measures Fencelint's speed against its targets, beside bare javac and other checkers. */
@NullMarked
package dev.fencelint.benchmark;

import org.jspecify.annotations.NullMarked;
