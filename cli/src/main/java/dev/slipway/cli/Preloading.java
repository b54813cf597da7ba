package dev.slipway.cli;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunView;
import java.util.List;
import java.util.Set;

/** Shortens the start of a command, most of which is the JVM's first use of each library. */
final class Preloading {
    private static final Set<String> RUNS = Set.of("plan", "apply", "destroy", "resume");

    private Preloading() {}

    static void begin(List<String> arguments) {
        // Picocli would load dozens of classes for types that no flag has, and look for Groovy.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        if (!arguments.isEmpty() && RUNS.contains(arguments.getFirst())) {
            Thread.ofPlatform().daemon().name("preloading").start(Preloading::prepareJson);
        }
    }

    /** In the order of their use, while the main thread reads the flags and checks the configuration. */
    private static void prepareJson() {
        var unused = Json.MAPPER.writerFor(RunRequest.class);
        List.of(RunView.class, RunEvent.class, RunEvent.RunChanged.class, PlanView.class, RunEvent.StepChanged.class)
                .forEach(Json.MAPPER::readerFor);
    }
}
