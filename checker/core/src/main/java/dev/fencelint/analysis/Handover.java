package dev.fencelint.analysis;

import java.util.Optional;

/** A publication, and a follow in another thread that reads what it published. */
public record Handover(Publication publication, Follow follow) {
  public Scenario scenario() {
    return publication.kind() == Publication.Kind.ACQUIRED_OBJECT
        ? Scenario.relay(publication.leg(), Optional.of(follow.leg()))
        : Scenario.handover(Optional.of(publication.leg()), Optional.of(follow.leg()));
  }
}
