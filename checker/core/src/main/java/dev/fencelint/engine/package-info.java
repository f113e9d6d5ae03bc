/** The one entry point that every host calls: a javac compilation unit in, findings out. */
@NullMarked
package dev.fencelint.engine;

import org.jspecify.annotations.NullMarked;
