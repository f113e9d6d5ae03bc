/** Tests of the whole product, through the hosts that users run. */
@NullMarked
package dev.fencelint.tests;

import org.jspecify.annotations.NullMarked;
