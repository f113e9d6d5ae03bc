package contracts;

import dev.fencelint.annotations.Acquires;
import dev.fencelint.annotations.Releases;
import dev.fencelint.annotations.Unacquired;

interface Barriers {
  @Acquires void afterLoad();
  @Releases void beforeStore();
  void unknown();
  @Unacquired Node peek();
  @Acquires Node take();
  @Releases void put(Node node);
  void remember(@Unacquired Node node);
}
