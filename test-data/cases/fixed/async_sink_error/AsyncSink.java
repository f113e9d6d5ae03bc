package fixed.async_sink_error;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

public final class AsyncSink {
    private final Executor io;
    private final Consumer<String> store;
    private volatile Throwable asyncError;

    public AsyncSink(Executor io, Consumer<String> store) {
        this.io = io;
        this.store = store;
    }

    public void write(String row) throws IOException {
        Throwable earlier = asyncError;
        if (earlier != null) {
            throw new IOException("an earlier write failed", earlier);
        }
        CompletableFuture.runAsync(() -> store.accept(row), io).whenComplete((ignored, error) -> {
            if (error != null) {
                asyncError = error;
            }
        });
    }
}
