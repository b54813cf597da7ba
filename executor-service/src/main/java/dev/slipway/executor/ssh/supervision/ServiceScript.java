package dev.slipway.executor.ssh.supervision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.Service;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.journal.ShellText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes the script that does one operation: the user's text as variables, then the shell files, then one call. */
final class ServiceScript {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
    private static final String HOME = "\"$HOME\"";

    /** The part that stays on the host, as the service's control script. */
    private static final String LIBRARY = load("processes.sh") + load("supervisor.sh");

    private static final String CODE =
            Arrays.stream(Verdict.values()).map(Verdict::assignment).collect(joining(" ", "sv_kind='' ", "\n"))
                    + load("place.sh")
                    + "sv_library=" + ShellText.quote(LIBRARY) + "\neval \"$sv_library\"\n"
                    + load("systemd.sh")
                    + load("ready.sh")
                    + load("operations.sh");

    private ServiceScript() {}

    static String of(ManageService work) throws FailureException {
        Service service = work.service();
        check(service);
        ReadyCheck ready = ReadyCheck.of(service.ready());
        Map<String, String> variables = new TreeMap<>(Map.of(
                "name", service.name(),
                "owner", work.owner(),
                "lines", Integer.toString(Math.max(work.lines(), 0)),
                "restart", restart(service),
                "check", ready.kind(),
                "target", ready.target(),
                "port", ready.port(),
                "patience",
                        Long.toString(Math.max(1, Math.ceilDiv(ready.timeout().toMillis(), 1000)))));
        if (work.operation() == ManageService.Operation.INSTALL) {
            variables.put("text", service.command());
            variables.put("enter", enter(service));
            variables.put("exports", exports(service));
            variables.put("digest", Digests.id(service.command(), enter(service), exports(service), restart(service)));
        }
        List<String> lines = new ArrayList<>();
        // A script's line ends are made Unix's on its way, which must not reach into the user's text.
        variables.forEach((name, value) ->
                lines.add("sv_" + name + "=" + ShellText.quote(value).replace("\r", "\r''")));
        String script = String.join("\n", lines) + "\n" + CODE + "sv_"
                + work.operation().name().toLowerCase(Locale.ROOT) + "\n";
        if (script.indexOf('\0') >= 0) {
            throw bad("A service's command, directory, environment and ready check cannot hold a NUL character.");
        }
        return script;
    }

    private static void check(Service service) throws FailureException {
        if (!NAME.matcher(service.name()).matches()) {
            throw bad("A service's name has only letters, digits, dots, dashes and underscores, and begins with a"
                    + " letter or a digit.");
        }
        if (service.command().isBlank()) {
            throw bad("A service's command must not be empty.");
        }
        if (!service.environment().keySet().stream().allMatch(VARIABLE.asMatchPredicate())) {
            throw bad("A variable's name has only letters, digits and underscores, and begins with no digit.");
        }
    }

    private static FailureException bad(String message) {
        return new FailureException("bad_service", message);
    }

    /** In systemd's words, which the supervisor script reads too. */
    private static String restart(Service service) {
        return switch (service.restart()) {
            case ALWAYS -> "always";
            case ON_FAILURE -> "on-failure";
            case NEVER -> "no";
        };
    }

    /** It is run in the home of the user who logs in, which under sudo is not {@code $HOME}. */
    private static String enter(Service service) {
        String path = ShellText.path(requireNonNullElse(service.workingDirectory(), ""));
        return "cd " + (path.startsWith(HOME) ? "." + path.substring(HOME.length()) : path);
    }

    private static String exports(Service service) {
        return new TreeMap<>(service.environment())
                .entrySet().stream()
                        .map(variable -> "export " + variable.getKey() + "=" + ShellText.quote(variable.getValue()))
                        .collect(joining("\n"));
    }

    private static String load(String name) {
        try (InputStream in = requireNonNull(ServiceScript.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(joining("\n", "", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
