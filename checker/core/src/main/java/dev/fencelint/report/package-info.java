/** What the user gets and sets: findings, severities and options. */
@NullMarked
package dev.fencelint.report;

import org.jspecify.annotations.NullMarked;
