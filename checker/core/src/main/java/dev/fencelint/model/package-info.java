/** Litmus tests, and the memory models that decide which of their outcomes can happen. */
@NullMarked
package dev.fencelint.model;

import org.jspecify.annotations.NullMarked;
