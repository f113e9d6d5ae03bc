/** A small program that runs on the collector and prints its log. */
@NullMarked
package dev.fencelint.gc.demo;

import org.jspecify.annotations.NullMarked;
