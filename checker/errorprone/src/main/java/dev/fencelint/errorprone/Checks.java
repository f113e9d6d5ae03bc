package dev.fencelint.errorprone;

import static com.google.errorprone.BugPattern.LinkType.NONE;
import static com.google.errorprone.BugPattern.SeverityLevel.WARNING;

import com.google.errorprone.BugPattern;

/**
 * One check a rule, named after it, since {@code -Xep} addresses checks. The service file lists
 * them.
 */
public final class Checks {
  // Error Prone demands a summary, but shows each finding's own message in its place.
  private static final String SUMMARY = "A memory-ordering rule of Fencelint";

  private Checks() {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class DoubleRelaxedLoad extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class FailedCasWithoutAcquire extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class MissingAcquire extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class MissingRelease extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class MissingStoreLoadFence extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class UnsafeOptimisticRead extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class WriteAfterPublish extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class PlainSpinLoop extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class DoubleVolatileLoad extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class DataRace extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class WeakCasNotRetried extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class HandleMisuse extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class BufferNeverRefilled extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class ExcessOrdering extends RuleCheck {}

  @BugPattern(summary = SUMMARY, severity = WARNING, linkType = NONE)
  public static final class TornAccess extends RuleCheck {}
}
