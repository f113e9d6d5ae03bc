package example;

/** A price, which the feed fills in before it publishes the quote. */
final class Quote {
  long cents;
}
