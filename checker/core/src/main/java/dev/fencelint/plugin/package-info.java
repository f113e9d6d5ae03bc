/** Attaches the engine to a javac compilation: the plugin, and the parts that all hosts share. */
@NullMarked
package dev.fencelint.plugin;

import org.jspecify.annotations.NullMarked;
