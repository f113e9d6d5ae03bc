/**
 * Models of JDK methods that are written in Java. They are interpreted, and never run directly. The
 * package is not null-marked, since its fields and signatures are the JDK's.
 */
package dev.fencelint.explorer.guest;
