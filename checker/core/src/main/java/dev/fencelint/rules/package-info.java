/** One class a rule; each asks the analysis questions and words a finding. */
@NullMarked
package dev.fencelint.rules;

import org.jspecify.annotations.NullMarked;
