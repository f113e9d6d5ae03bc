package ticker;

import feed.Feed;

public final class Ticker {
  public long openingPrice(Feed feed, long cents) {
    Feed.Quote mine = new Feed.Quote();
    mine.cents = cents;
    Feed.Quote winner = feed.open(mine);
    if (winner == null) {
      return cents;
    }
    return winner.cents;
  }
}
