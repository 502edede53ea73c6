package dev.nodgate.system.support;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

public final class Concurrently {
    private Concurrently() {}

    /** Runs {@code count} tasks, released at the same instant. */
    public static <T> List<T> run(int count, IntFunction<T> task) {
        var start = new Phaser(count);
        List<CompletableFuture<T>> results = IntStream.range(0, count)
                .mapToObj(number -> begin(() -> {
                    start.arriveAndAwaitAdvance();
                    return task.apply(number);
                }))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }

    public static <T> CompletableFuture<T> begin(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, work -> new Thread(work).start());
    }
}
