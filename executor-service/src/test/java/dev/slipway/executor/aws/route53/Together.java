package dev.slipway.executor.aws.route53;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs steps side by side, as an executor does. */
final class Together {
    private Together() {}

    static <S, R> List<R> map(List<S> subjects, Function<S, R> work) {
        List<CompletableFuture<R>> results = subjects.stream()
                .map(subject -> CompletableFuture.supplyAsync(() -> work.apply(subject), Thread::startVirtualThread))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }
}
