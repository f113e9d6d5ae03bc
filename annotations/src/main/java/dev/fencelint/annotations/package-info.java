/** What users put in their own code to tell Fencelint about it. */
package dev.fencelint.annotations;
