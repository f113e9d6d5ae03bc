package dev.fencelint.protocols;

import java.util.Optional;

/** A publication, and a follow in another thread that reads what it published. */
public record Handover(Publication publication, Follow follow) {
  public Scenario scenario() {
    return publication.scenario(Optional.of(follow.segment()));
  }
}
