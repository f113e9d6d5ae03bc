/** Models of the JDK's native methods. Nothing here reaches files, sockets or processes. */
@NullMarked
package dev.fencelint.explorer.library;

import org.jspecify.annotations.NullMarked;
