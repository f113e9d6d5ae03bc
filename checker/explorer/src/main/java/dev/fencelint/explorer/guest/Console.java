package dev.fencelint.explorer.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;

/** {@code System.out} and {@code System.err}. Like the real ones, it locks itself to print. */
final class Console extends PrintStream {
  private static final class Sink extends OutputStream {
    @Override
    public void write(int b) {
      Host.print(String.valueOf((char) (b & 0xFF)));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      Host.print(new String(bytes, offset, length, UTF_8));
    }
  }

  Console() {
    super(new Sink(), false, UTF_8);
  }

  @Override
  public synchronized void print(String text) {
    Host.print(String.valueOf(text));
  }

  @Override
  public void print(Object value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(String text) {
    print(text + "\n");
  }

  @Override
  public void println(Object value) {
    println(String.valueOf(value));
  }

  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(String format, Object... arguments) {
    print(String.format(format, arguments));
    return this;
  }
}
