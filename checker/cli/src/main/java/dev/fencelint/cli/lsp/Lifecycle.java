package dev.fencelint.cli.lsp;

import java.util.Objects;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** Turns away what the protocol forbids before {@code initialize} and after {@code shutdown}. */
final class Lifecycle {
  private enum State {
    NEW,
    RUNNING,
    SHUT_DOWN
  }

  private State state = State.NEW;
  private @Nullable MessageConsumer editor;

  /** LSP4J passes the way out through here, and then the way in. */
  MessageConsumer guard(MessageConsumer consumer) {
    if (consumer instanceof RemoteEndpoint) {
      return message -> {
        if (admits(message)) {
          consumer.consume(message);
        }
      };
    }
    editor = consumer;
    return consumer;
  }

  private boolean admits(Message message) {
    if (message instanceof NotificationMessage notification) {
      return state == State.RUNNING || "exit".equals(notification.getMethod());
    }
    if (!(message instanceof RequestMessage request)) {
      return true;
    }
    boolean initialize = "initialize".equals(request.getMethod());
    if (state == (initialize ? State.NEW : State.RUNNING)) {
      state = "shutdown".equals(request.getMethod()) ? State.SHUT_DOWN : State.RUNNING;
      return true;
    }
    ResponseMessage refusal = new ResponseMessage();
    refusal.setRawId(request.getRawId());
    refusal.setError(
        switch (state) {
          case NEW -> error(ResponseErrorCode.ServerNotInitialized, "is not initialized");
          case RUNNING -> error(ResponseErrorCode.InvalidRequest, "is already initialized");
          case SHUT_DOWN -> error(ResponseErrorCode.InvalidRequest, "is shut down");
        });
    Objects.requireNonNull(editor).consume(refusal);
    return false;
  }

  private static ResponseError error(ResponseErrorCode code, String state) {
    return new ResponseError(code, "the server " + state, null);
  }
}
