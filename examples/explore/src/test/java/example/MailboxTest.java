package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fencelint.junit.Explore;

class MailboxTest {
  @Explore
  void deliversTheLetter() {
    Mailbox box = new Mailbox();
    new Thread(() -> box.post("hello"), "sender").start();
    assertEquals("hello", box.take());
  }
}
