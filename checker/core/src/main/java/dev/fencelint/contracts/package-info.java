/** The contracts that users declare: checking them, inferring them, and serving the type system. */
@NullMarked
package dev.fencelint.contracts;

import org.jspecify.annotations.NullMarked;
