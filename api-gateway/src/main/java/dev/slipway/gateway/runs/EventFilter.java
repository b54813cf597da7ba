package dev.slipway.gateway.runs;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.gateway.http.Parameters;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes on the events of some types, and of one step if it is named. So a client can follow a run without its output. */
record EventFilter(
        EventFeed.Format format, Set<Type> types, @Nullable String step) implements EventFeed.Format {
    enum Type implements WireName {
        RUN,
        STEP,
        OUTPUT,
        NOTICE
    }

    /** {@code types} has commas between the names, and is absent for all. */
    static EventFilter of(EventFeed.Format format, @Nullable String types, @Nullable String step) {
        Set<Type> wanted = types == null
                ? Set.of(Type.values())
                : Arrays.stream(types.split(",", -1))
                        .map(name -> Parameters.choice("Each of types", name, Type.values()))
                        .collect(Collectors.toSet());
        return new EventFilter(format, wanted, step);
    }

    @Override
    public void write(RunEvent event, StringBuilder out) {
        boolean wanted = switch (event) {
            case RunEvent.RunChanged run -> types.contains(Type.RUN);
            case RunEvent.StepChanged change -> wants(Type.STEP, change.step().id());
            case RunEvent.Output output -> wants(Type.OUTPUT, output.step());
            case RunEvent.Notice notice -> wants(Type.NOTICE, notice.step());
        };
        if (wanted) {
            format.write(event, out);
        }
    }

    @Override
    public void idle(StringBuilder out) {
        format.idle(out);
    }

    @Override
    public void end(StringBuilder out) {
        format.end(out);
    }

    private boolean wants(Type type, String ofStep) {
        return types.contains(type) && (step == null || step.equals(ofStep));
    }
}
