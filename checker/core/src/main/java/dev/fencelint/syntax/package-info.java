/**
 * What the parsed trees alone show: who mentions which names, and which files the default rules can
 * pass over. It runs on every file of every build, in a cold JVM, so it keeps to plain loops.
 */
@NullMarked
package dev.fencelint.syntax;

import org.jspecify.annotations.NullMarked;
