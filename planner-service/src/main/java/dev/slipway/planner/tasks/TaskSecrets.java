package dev.slipway.planner.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.tasks.RootProvider;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.hcl.value.Text;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The texts to mask in what Terraform prints. No schema is at hand, so it goes by names and lengths. */
final class TaskSecrets {
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)token|secret|passw|passphrase|credential|conn_str|(?:[a-z]_|api)key$|_auth$");

    /** A provider's other arguments are masked too, but for those that plans and errors would be unreadable without. */
    private static final Pattern PLAIN_NAME = Pattern.compile("(?i)(?:^|_)(?:region|zone|location|datacenter|namespace"
            + "|project|host|hostname|server|address|addr|endpoint|url|path|dir|file|user|username|profile)$");

    /** Shorter texts would hide unrelated output. */
    private static final int SHORTEST_SECRET = 4;

    private static final int SHORTEST_SUSPECT = 8;

    private final Set<String> texts = new TreeSet<>();

    private TaskSecrets() {}

    static List<String> of(TaskSetup setup, Driver.Terraform driver, List<RootProvider> providers) {
        TaskSecrets secrets = new TaskSecrets();
        secrets.add(setup.consul().token(), SHORTEST_SECRET);
        String login = setup.consul().basicAuth();
        secrets.add(login == null ? null : login.substring(login.indexOf(':') + 1), SHORTEST_SECRET);
        setup.caller().environment().forEach((name, value) -> secrets.ifNamed(name, value, SHORTEST_SUSPECT));
        driver.environment().forEach((name, value) -> secrets.ifNamed(name, value, SHORTEST_SECRET));
        driver.backendArguments().forEach((name, value) -> secrets.ifNamed(name, value.asText(), SHORTEST_SECRET));
        for (RootProvider provider : providers) {
            provider.settings().environment().forEach(secrets::suspect);
            provider.settings().arguments().forEach(secrets::suspectAll);
        }
        return List.copyOf(secrets.texts);
    }

    private void suspectAll(String name, JsonNode value) {
        if (value.isObject()) {
            value.forEachEntry(this::suspectAll);
        } else if (value.isArray()) {
            value.forEach(element -> suspectAll(name, element));
        } else if (value.isTextual() || value.isNumber()) {
            suspect(name, value.asText());
        }
    }

    private void suspect(String name, String value) {
        ifNamed(name, value, SHORTEST_SECRET);
        // A URL can have a password or a token in it.
        if (!PLAIN_NAME.matcher(name).find() || value.contains("@") || value.contains("?")) {
            add(value, SHORTEST_SUSPECT);
        }
    }

    private void ifNamed(String name, String value, int shortest) {
        if (SECRET_NAME.matcher(name).find() && !value.equals("true") && !value.equals("false")) {
            add(value, shortest);
        }
    }

    private void add(@Nullable String text, int shortest) {
        if (text != null && text.strip().length() >= shortest) {
            // A plan and an error show it quoted.
            String quoted = Text.quote(text);
            texts.add(text);
            texts.add(quoted.substring(1, quoted.length() - 1));
        }
    }
}
