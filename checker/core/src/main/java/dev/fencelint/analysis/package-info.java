/** The facts that rules share: values, paths, freshness, locks, fences and sharing. */
@NullMarked
package dev.fencelint.analysis;

import org.jspecify.annotations.NullMarked;
