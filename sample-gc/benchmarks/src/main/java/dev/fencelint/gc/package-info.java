/** JMH benchmarks, in the collector's package so that they can time one phase of it. */
@NullMarked
package dev.fencelint.gc;

import org.jspecify.annotations.NullMarked;
