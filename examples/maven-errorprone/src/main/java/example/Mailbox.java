package example;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Hands the latest message from one thread to another. */
public final class Mailbox {
  private static final class Message {
    String text;
  }

  private static final VarHandle LATEST;

  static {
    try {
      LATEST = MethodHandles.lookup().findVarHandle(Mailbox.class, "latest", Message.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @SuppressWarnings("UnusedVariable") // used through LATEST
  private Message latest;

  /** The bug: a reader may see the message before its text. Store with setRelease. */
  public void post(String text) {
    Message message = new Message();
    message.text = text;
    LATEST.setOpaque(this, message);
  }

  public String read() {
    Message message = (Message) LATEST.getAcquire(this);
    return message == null ? "" : message.text;
  }
}
