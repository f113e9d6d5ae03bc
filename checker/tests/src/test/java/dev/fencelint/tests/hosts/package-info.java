/** Runs any host on any files, and gives the results in one form. */
@NullMarked
package dev.fencelint.tests.hosts;

import org.jspecify.annotations.NullMarked;
