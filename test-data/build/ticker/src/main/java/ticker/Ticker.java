package ticker;

import feed.Feed;

public final class Ticker {
  public int width(Feed feed) {
    return feed.latest() == null ? 0 : feed.latest().length();
  }
}
