package dev.fencelint.report;

/**
 * How users know a rule.
 *
 * @param name the name in messages, options and {@code @SuppressWarnings}
 * @param summary one sentence on what it finds
 * @param profile the first profile in which it runs
 */
public record RuleInfo(String name, String summary, Profile profile) {}
