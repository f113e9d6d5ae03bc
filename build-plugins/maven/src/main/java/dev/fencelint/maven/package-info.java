/** The Maven plugin, which tells the runner what each module is made of. */
@NullMarked
package dev.fencelint.maven;

import org.jspecify.annotations.NullMarked;
