/** jcstress tests, in the collector's package so that they can race its own classes. */
@NullMarked
package dev.fencelint.gc;

import org.jspecify.annotations.NullMarked;
