package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.control.FailureException;
import java.util.Optional;

/**
 * What Keystone is asked for a token.
 *
 * @param request the body of a login
 * @param token present if the user gave a token and no project, so that the token is used as it is
 */
record Credential(JsonNode request, String secret, Optional<String> token) {
    static Credential of(Settings settings) throws FailureException {
        Settings.Given secret = settings.first(Setting.APPLICATION_CREDENTIAL_SECRET, Setting.TOKEN, Setting.PASSWORD)
                .orElseThrow(() -> settings.missing("Set " + Setting.PASSWORD.title() + ", "
                        + Setting.APPLICATION_CREDENTIAL_SECRET.title() + " or " + Setting.TOKEN.title() + "."));
        ObjectNode request = Json.MAPPER.createObjectNode();
        ObjectNode auth = request.putObject("auth");
        if (secret.setting() == Setting.APPLICATION_CREDENTIAL_SECRET) {
            // It carries its own project.
            applicationCredential(
                    settings, method(auth, "application_credential").put("secret", secret.text()));
            return new Credential(request, secret.text(), Optional.empty());
        }
        boolean isToken = secret.setting() == Setting.TOKEN;
        if (isToken) {
            if (!secret.text().matches("[!-~]+")) {
                throw new FailureException(Settings.CODE, Setting.TOKEN.title() + " has characters that no token has.");
            }
            method(auth, "token").put("id", secret.text());
        } else {
            user(settings, method(auth, "password")).put("password", secret.text());
        }
        Optional<Settings.Given> project = settings.first(Setting.TENANT_ID, Setting.TENANT_NAME);
        project.ifPresent(given -> {
            ObjectNode scope = auth.putObject("scope").putObject("project");
            if (given.setting() == Setting.TENANT_ID) {
                scope.put("id", given.text());
            } else {
                domain(
                        settings,
                        scope.put("name", given.text()),
                        Setting.PROJECT_DOMAIN_ID,
                        Setting.PROJECT_DOMAIN_NAME);
            }
        });
        return new Credential(
                request, secret.text(), isToken && project.isEmpty() ? Optional.of(secret.text()) : Optional.empty());
    }

    @Override
    public String toString() {
        return "Credential";
    }

    private static ObjectNode method(ObjectNode auth, String name) {
        ObjectNode identity = auth.putObject("identity");
        identity.putArray("methods").add(name);
        return identity.putObject(name);
    }

    private static void applicationCredential(Settings settings, ObjectNode method) throws FailureException {
        Settings.Given given = settings.first(Setting.APPLICATION_CREDENTIAL_ID, Setting.APPLICATION_CREDENTIAL_NAME)
                .orElseThrow(() -> settings.missing("Set " + Setting.APPLICATION_CREDENTIAL_ID.title() + "."));
        if (given.setting() == Setting.APPLICATION_CREDENTIAL_ID) {
            method.put("id", given.text());
        } else {
            user(settings, method.put("name", given.text()));
        }
    }

    private static ObjectNode user(Settings settings, ObjectNode method) throws FailureException {
        Settings.Given given = settings.first(Setting.USER_ID, Setting.USER_NAME)
                .orElseThrow(() -> settings.missing("Set " + Setting.USER_NAME.title() + "."));
        ObjectNode user = method.putObject("user");
        if (given.setting() == Setting.USER_ID) {
            return user.put("id", given.text());
        }
        domain(settings, user.put("name", given.text()), Setting.USER_DOMAIN_ID, Setting.USER_DOMAIN_NAME);
        return user;
    }

    private static void domain(Settings settings, ObjectNode owner, Setting id, Setting name) {
        Settings.Given given = settings.first(id, name)
                .or(() -> settings.first(Setting.DOMAIN_ID, Setting.DOMAIN_NAME, Setting.DEFAULT_DOMAIN))
                .orElse(new Settings.Given(Setting.DEFAULT_DOMAIN, "default"));
        owner.putObject("domain")
                .put(given.setting() == name || given.setting() == Setting.DOMAIN_NAME ? "name" : "id", given.text());
    }
}
