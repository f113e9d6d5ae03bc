package example;

/** Shows a feed's price. The finding is here, where the quote is read. */
public final class Ticker {
  public long cents(Feed feed) {
    Quote quote = feed.latest();
    return quote == null ? 0 : quote.cents;
  }
}
