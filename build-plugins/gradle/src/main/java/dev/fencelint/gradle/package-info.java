/** The Gradle plugin, which tells the runner what each source set is made of. */
@NullMarked
package dev.fencelint.gradle;

import org.jspecify.annotations.NullMarked;
