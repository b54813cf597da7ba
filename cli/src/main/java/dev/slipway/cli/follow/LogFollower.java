package dev.slipway.cli.follow;

import dev.slipway.cli.progress.OutputLines;
import dev.slipway.contracts.api.RunEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Makes the lines of a run's log, {@code address: line}, out of its events. */
public final class LogFollower {
    private record Printing(String address, OutputLines lines) {}

    private final Predicate<String> listener;
    private final Map<String, Printing> steps = new LinkedHashMap<>();

    public LogFollower(Predicate<String> listener) {
        this.listener = listener;
    }

    /** Tells whether the listener wants more. */
    public boolean accept(RunEvent event) {
        return switch (event) {
            case RunEvent.Output output ->
                emit(
                        output.address(),
                        steps.computeIfAbsent(output.step(), step -> new Printing(output.address(), new OutputLines()))
                                .lines()
                                .add(output.text()));
            case RunEvent.Notice notice -> emit(notice.address(), List.of(notice.text()));
            case RunEvent.StepChanged changed ->
                !changed.step().status().ended() || finish(changed.step().id());
            case RunEvent.RunChanged changed ->
                !changed.run().status().ended()
                        || List.copyOf(steps.keySet()).stream().allMatch(this::finish);
        };
    }

    private boolean finish(String step) {
        Printing printing = steps.remove(step);
        return printing == null || emit(printing.address(), printing.lines().finish());
    }

    private boolean emit(String address, List<String> lines) {
        return lines.stream().allMatch(line -> listener.test(address + ": " + line));
    }
}
