package dev.slipway.executor.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private static final Duration LONG = Duration.ofMinutes(2);

    @Test
    void lookUpsThatComeTogetherShareRequests() throws Exception {
        List<List<Integer>> requests = new CopyOnWriteArrayList<>();
        CountDownLatch asked = new CountDownLatch(100);
        Batcher<Integer, Integer> halves = new Batcher<>(40, Duration.ofMillis(100), (keys, call) -> {
            call.until(() -> "all to ask", () -> asked.getCount() == 0);
            requests.add(keys);
            return keys.stream().filter(key -> key % 2 == 0).collect(Collectors.toMap(key -> key, key -> key / 2));
        });
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Optional<Integer>>> answers = IntStream.range(0, 100)
                    .mapToObj(key -> threads.submit(() -> {
                        asked.countDown();
                        return halves.get(key, Call.detached(LONG));
                    }))
                    .toList();

            for (int key = 0; key < 100; key++) {
                assertThat(answers.get(key).get()).isEqualTo(key % 2 == 0 ? Optional.of(key / 2) : Optional.empty());
            }
        }
        assertThat(requests).hasSizeLessThan(10).allMatch(keys -> keys.size() <= 40);
    }

    @Test
    void aTimeoutSaysWhatWasAwaited() {
        assertThatThrownBy(
                        () -> Call.detached(LONG).within(Duration.ofMillis(50)).until(() -> "the server", () -> false))
                .hasMessage("Timed out after 0.05s waiting for the server.");
    }

    @Test
    void aCancellationEndsAWaitButNotItsAftermath() {
        Call call = new Call(CompletableFuture.completedFuture(null), LONG, text -> {});

        assertThatThrownBy(call::check)
                .isInstanceOfSatisfying(
                        ProviderException.class, e -> assertThat(e.status()).isEqualTo(StepStatus.CANCELLED));
        assertThat(call.aftermath(LONG).await(() -> "tidying", () -> Optional.of("done")))
                .isEqualTo("done");
    }

    @Test
    void onlyPassingFailuresAreRetried() {
        Iterator<String> codes = List.of("busy", "denied", "busy").iterator();

        assertThatThrownBy(() -> Call.detached(LONG).retry(LONG, e -> "busy".equals(e.getMessage()), () -> {
                    throw new ProviderException("code", codes.next());
                }))
                .hasMessage("denied");
    }
}
