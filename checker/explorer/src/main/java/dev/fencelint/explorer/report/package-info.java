/** Checks a failing run against the model's axioms, and tells it in the user's names. */
@NullMarked
package dev.fencelint.explorer.report;

import org.jspecify.annotations.NullMarked;
