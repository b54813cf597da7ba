package dev.slipway.contracts.deployment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Checks a service's settings before it connects to anything, so that the operator hears of every mistake at once. It
 * also works out the settings that the libraries read.
 */
public final class Launch {
    private final Settings settings;
    private final List<String> problems = new ArrayList<>();
    private final Map<String, String> derived = new TreeMap<>();

    public Launch(Settings settings) {
        this.settings = settings;
    }

    /** A setting with no default. {@code advice} is a sentence that says what to set it to. */
    public Launch require(String name, String advice) {
        if (settings.find(name).isEmpty() && settings.find(name + "-file").isEmpty() && !hasOtherSources()) {
            problems.add(Settings.variable(name) + " is not set. " + advice);
        }
        return this;
    }

    /** Settings that may come from a file, as a container's secrets do. */
    public Launch secrets(String... names) {
        for (String name : names) {
            if (settings.find(name + "-file").isPresent()) {
                derive(all -> Map.of(name, all.secret(name).orElseThrow()));
            }
        }
        return this;
    }

    /** For a service that calls the state service. */
    public Launch callingState() {
        return require("slipway.state-url", "It is the state service's address, such as http://state-service:8559.")
                .require("slipway.service-token", "It is this service's credential at the state service.")
                .secrets("slipway.service-token")
                .check(StateTls::check);
    }

    public Launch usingKafka() {
        return derive(KafkaAccess::clientSettings);
    }

    /** For a service that has an API. */
    public Launch serving() {
        return check(all -> ServerTls.of(all));
    }

    /** {@code rule} throws a {@link SettingException} for a mistake. */
    public Launch check(Consumer<Settings> rule) {
        try {
            rule.accept(settings);
        } catch (SettingException e) {
            if (!problems.contains(e.getMessage())) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return this;
    }

    public Launch derive(Function<Settings, Map<String, String>> rule) {
        // The framework would take a dollar in a password for the start of an expression.
        return check(all -> rule.apply(all).forEach((name, value) -> derived.put(name, value.replace("$", "\\$"))));
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** As the framework reads them. */
    public Map<String, String> derived() {
        return Map.copyOf(derived);
    }

    /** Ends the process with status 1 if there is a mistake. Otherwise the framework can start. */
    public void proceed() {
        if (!problems.isEmpty()) {
            problems.forEach(problem -> System.err.println("Error: " + problem));
            System.exit(1);
        }
        derived.forEach(System::setProperty);
    }

    /** Whether the framework may yet find a setting in one of its files. It reports a missing one itself. */
    public boolean hasOtherSources() {
        Optional<String> locations = settings.find("quarkus.config.locations");
        return locations.isPresent()
                || Files.exists(Path.of("config/application.properties"))
                || Files.exists(Path.of(".env"));
    }
}
