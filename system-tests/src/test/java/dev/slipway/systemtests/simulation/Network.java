package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.Message;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The topics, and the calls to the state service. Until it is calmed, it loses, repeats and delays, and so reorders. */
final class Network {
    private static final int LONGEST_DELAY = 12_000;
    private static final int CALL_TIMEOUT = 2_000;

    private final Timeline time;
    private final Consumer<String> eavesdropper;
    private int trouble;
    private int topics;
    private long stateDownUntil = -1;

    /** {@code trouble} is the percentage of messages that are lost, and also of those that are repeated or late. */
    Network(Timeline time, int trouble, Consumer<String> eavesdropper) {
        this.time = time;
        this.trouble = trouble;
        this.eavesdropper = eavesdropper;
    }

    void calm() {
        trouble = 0;
    }

    void deleteTopics() {
        time.note("every topic is deleted");
        topics++;
    }

    void stopState(int millis) {
        time.note("the state service is down for " + millis + " ms");
        stateDownUntil = Math.max(stateDownUntil, time.millis() + millis);
    }

    /** Whether the state service has been up for at least this long. */
    boolean stateIsUp(long millis) {
        return time.millis() > stateDownUntil + millis;
    }

    void publish(Message message, Runnable consumer) {
        eavesdropper.accept(Json.text(message));
        int written = topics;
        do {
            if (!time.chance(trouble)) {
                time.after(delay(trouble), () -> {
                    if (written == topics) {
                        consumer.run();
                    }
                });
            }
        } while (time.chance(trouble));
    }

    /** The request or its answer may be lost, and the caller cannot tell which. */
    <T> void call(Node caller, Supplier<T> route, Consumer<T> answered, Runnable failed) {
        AtomicReference<T> answer = new AtomicReference<>();
        Runnable success = caller.own(() -> answered.accept(answer.get()));
        Runnable failure = caller.own(failed);
        time.after(delay(trouble / 4), () -> {
            if (stateIsUp(0) && !time.chance(trouble / 4)) {
                answer.set(route.get());
                if (!time.chance(trouble / 4)) {
                    time.after(delay(trouble / 4), success);
                    return;
                }
            }
            time.after(CALL_TIMEOUT, failure);
        });
    }

    private int delay(int lateness) {
        return time.between(1, time.chance(lateness) ? LONGEST_DELAY : 40);
    }
}
