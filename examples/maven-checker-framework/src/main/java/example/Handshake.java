package example;

import java.util.concurrent.atomic.AtomicReference;

/** Keeps the token of whichever thread offers one first. */
public final class Handshake {
  private static final class Token {
    String secret;
  }

  private final AtomicReference<Token> token = new AtomicReference<>();

  /** The bug: the loser may not see the winner's secret. Use compareAndExchange. */
  public String agreeOn(String secret) {
    Token mine = new Token();
    mine.secret = secret;
    Token winner = token.compareAndExchangeRelease(null, mine);
    return winner == null ? secret : winner.secret;
  }
}
