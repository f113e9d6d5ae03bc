/** Times a benchmark, and counts the CASes and fences that it runs. */
@NullMarked
package dev.fencelint.bench;

import org.jspecify.annotations.NullMarked;
