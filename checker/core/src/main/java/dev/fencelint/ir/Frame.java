package dev.fencelint.ir;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One activation of a method in a graph: the method itself, or a callee inlined into it. */
public final class Frame {
  private final @Nullable Frame caller;
  private final MethodRef method;
  private final Span call;
  private final URI file;
  private final int depth;

  /** The call of an outermost frame is its method's declaration. */
  public Frame(@Nullable Frame caller, MethodRef method, Span call, URI file) {
    this.caller = caller;
    this.method = method;
    this.call = call;
    this.file = file;
    this.depth = caller == null ? 0 : caller.depth + 1;
  }

  public @Nullable Frame caller() {
    return caller;
  }

  public MethodRef method() {
    return method;
  }

  public Span call() {
    return call;
  }

  /** The file that declares the method. */
  public URI file() {
    return file;
  }

  public int depth() {
    return depth;
  }

  /** Whether the other frame is this one, or is called from it, however indirectly. */
  public boolean encloses(Frame other) {
    Frame frame = other;
    while (frame != null && frame.depth > depth) {
      frame = frame.caller;
    }
    return equals(frame);
  }

  /** The innermost frame that encloses both this one and the other. */
  public Frame around(Frame other) {
    Frame frame = this;
    while (!frame.encloses(other) && frame.caller != null) {
      frame = frame.caller;
    }
    return frame;
  }

  public boolean hasSource() {
    return !file.equals(Body.NO_SOURCE.file());
  }
}
