package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import java.util.Optional;

/**
 * Why a variable counts as shared between threads.
 *
 * @param weak whether it is enough only for the pedantic profile
 * @param site the access that shows it, where there is one
 */
public record Evidence(Kind kind, boolean weak, Optional<Site> site) {
  /** The kinds of evidence, the strongest first, each with its words for a note at the site. */
  public enum Kind {
    ATOMIC("is accessed atomically here"),
    ANNOTATED("is declared to be shared"),
    DOUBLE_CHECKED("is set here by double-checked locking"),
    THREADS("is accessed here by another thread"),
    LOCKED("is written under a lock here"),
    LAZY_STATIC("is static, so any thread may set it lazily here"),
    HASH_CACHE("caches a hash code, which any thread may ask for"),
    CONCURRENT_CLASS("is set here, in a class that has volatile, atomic or synchronized members"),
    IMMUTABLE_CLASS("is set lazily here, in a class that is otherwise immutable");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  static Optional<Evidence> of(Kind kind, Optional<Site> site) {
    return Optional.of(new Evidence(kind, kind.compareTo(Kind.LOCKED) > 0, site));
  }

  /**
   * Whether it rests on a lock, which shows that some accesses are meant to be shared, and not that
   * all are.
   */
  public boolean isByLock() {
    return kind == Kind.LOCKED || kind == Kind.DOUBLE_CHECKED;
  }

  public Evidence weakened() {
    return new Evidence(kind, true, site);
  }
}
