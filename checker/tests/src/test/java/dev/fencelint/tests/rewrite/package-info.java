/** Rewrites of Java source that keep its meaning, and so must keep its findings. */
package dev.fencelint.tests.rewrite;
