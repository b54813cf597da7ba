package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Tries each route of the OpenAPI document with each kind of caller. What is expected is stated here, and not read from the server. */
@SystemTest
final class EveryRouteTest {
    private static final String TASK = "guarded-task";

    /** No route does anything with this body, so one that lets a caller in changes nothing. */
    private static final String BROKEN = "{\"";

    private static final String OPEN = "GET /v1/(health|status)|POST /v1/session";
    private static final String OPEN_ON_LOOPBACK = "GET /v1/status/tasks.*";
    private static final String SIGNED = "POST /v1/hooks/.*";
    private static final String FOR_ADMINS =
            "\\w+ /v1/(tokens|tokens/\\{id}|audit)|PUT /v1/task-setup|POST /v1/task-runs";
    private static final String SECRET_READS = "GET /v1/(stacks/\\{stack}/state.*|task-setup)";
    private static final String ABOUT_THE_CALLER = "\\w+ /v1/(session.*|tokens/exchange)";
    private static final String NAMING_A_STACK = "\\w+ /v1/(stacks|runs|tasks|status/tasks|task-runs)/\\{.*";
    private static final String CHANGING_NO_STACK = ABOUT_THE_CALLER + "|POST /v1/(bundles|tasks)";
    private static final String TAKING_FORMS = "POST /v1/(stacks/\\{stack}/runs|runs/\\{id}/resume)";

    private final SoftAssertions softly = new SoftAssertions();

    private record Route(String method, String template, String path, String type, String body) {
        boolean is(String pattern) {
            return (method + " " + template).matches(pattern);
        }

        Role role() {
            if (is(FOR_ADMINS)) {
                return Role.ADMIN;
            }
            return is(ABOUT_THE_CALLER) || (method.equals("GET") && !is(SECRET_READS)) ? Role.VIEWER : Role.OPERATOR;
        }
    }

    /** What the paths name. */
    private record Things(String stack, String run, String step, String firing) {
        String fill(String method, String template) {
            return template.replace("{stack}", stack)
                    .replace("/v1/runs/{id}", "/v1/runs/" + run)
                    .replace("/v1/task-runs/{id}", "/v1/task-runs/" + firing)
                    .replace("{step}", step)
                    .replace("{operation}", "list")
                    .replace("/tasks/{name}", "/tasks/" + (method.equals("DELETE") ? "absent" : TASK))
                    .replaceAll("\\{\\w+}", "absent");
        }
    }

    @Test
    void eachRouteLetsInOnlyWhomItShould(Lab lab, LocalInstance server) throws Exception {
        Things things = prepare(lab, server);
        List<Route> routes = routes(server, things);
        Map<Role, Client> roles = new TreeMap<>();
        for (Role role : Role.values()) {
            roles.put(role, Client.of(server, "'role': '" + role.wireName() + "'"));
        }
        IssuedToken ended = Client.token(server, "'role': 'admin'");
        Client revoked = Client.bearing(server, ended.token());
        revoked.get("/v1/stacks");
        Client.admin(server).expect(200, "DELETE", "/v1/tokens/" + ended.id(), "");
        Client own = Client.of(server, "'role': 'operator', 'stacks': ['" + things.stack() + "', 'task.*']");
        Client other = Client.of(server, "'role': 'admin', 'stacks': ['elsewhere-*']");

        assertThat(routes).hasSizeGreaterThan(45);
        for (Route route : routes) {
            int stranger = route.is(OPEN) || route.is(OPEN_ON_LOOPBACK) ? 0 : 401;
            check(route, "no token", Client.anonymous(server), stranger);
            check(route, "a revoked token", revoked, stranger);
            for (Role role : Role.values()) {
                int refusal = route.is(SIGNED) ? 401 : route.is(OPEN) || role.includes(route.role()) ? 0 : 403;
                check(route, role.wireName(), roles.get(role), refusal);
            }
            if (route.is(NAMING_A_STACK)) {
                check(route, "a token for its stack", own, 0);
                check(route, "a token for another stack", other, 403);
            } else if (route.method().equals("GET")) {
                softly.assertThat(other.send("GET", route.path(), "").body())
                        .as("%s with a token for another stack", route)
                        .doesNotContain(things.stack(), things.run(), things.firing(), TASK, ended.id());
            } else {
                check(
                        route,
                        "a token for another stack",
                        other,
                        route.is(SIGNED) ? 401 : route.is(CHANGING_NO_STACK) ? 0 : 403);
            }
        }
        softly.assertAll();

        assertThat(server.api().runs(things.stack())).hasSize(1);
        checkTasks(own, other, things);
    }

    private static void checkTasks(Client own, Client other, Things things) throws Exception {
        for (String list : List.of(
                "/v1/tasks",
                "/v1/status/tasks",
                "/v1/task-runs?cursor="
                        + (own.get("/v1/task-runs/" + things.firing())
                                        .path("number")
                                        .asLong()
                                - 1))) {
            assertThat(own.get(list).toString()).contains(TASK);
            assertThat(other.get(list).toString()).doesNotContain(TASK);
        }
        String task =
                "{\"task\": {\"name\": \"%s\", \"module\": \"./quiet\", \"condition\": {\"services\": {\"names\": [\"web\"]}}}}";
        assertThat(other.refused(403, "POST", "/v1/tasks", task.formatted("new")))
                .contains("another stack");
        assertThat(own.refused(403, "POST", "/v1/tasks", task.formatted("new"))).contains("only the admin token");
        assertThat(own.refused(403, "PUT", "/v1/tasks/" + TASK, task.formatted(TASK)))
                .contains("only the admin token");
        own.expect(200, "PATCH", "/v1/tasks/" + TASK, "{\"enabled\": false}");
        JsonNode entry =
                Client.admin(own.server()).get("/v1/audit?stack=task." + TASK).at("/items/0");
        assertThat(entry.path("action").asText() + " " + entry.path("subject").asText())
                .isEqualTo("task.switch disable");
    }

    /** {@code refusal} is 0 if the caller is to be let in. */
    private void check(Route route, String who, Client client, int refusal) throws Exception {
        HttpResponse<String> answer =
                client.with("Content-Type", route.type()).send(route.method(), route.path(), route.body());
        var status = softly.assertThat(answer.statusCode()).as("%s with %s: %s", route, who, answer.body());
        if (refusal == 0) {
            status.isNotIn(401, 403).isLessThan(500);
        } else {
            status.isEqualTo(refusal);
            softly.assertThat(answer.body()).contains(refusal == 401 ? "\"unauthorized\"" : "\"forbidden\"");
        }
    }

    private static List<Route> routes(Server server, Things things) throws Exception {
        List<Route> routes = new ArrayList<>();
        Client.anonymous(server).get("/q/openapi?format=json").path("paths").forEachEntry((template, item) -> {
            for (String method : List.of("GET", "POST", "PUT", "PATCH", "DELETE")) {
                if (!item.has(method.toLowerCase(Locale.ROOT))) {
                    continue;
                }
                String path = things.fill(method, template);
                Route route =
                        new Route(method, template, path, "application/json", method.startsWith("P") ? BROKEN : "");
                routes.add(route);
                if (route.is(TAKING_FORMS)) {
                    String form = "--b\r\nContent-Disposition: form-data; name=\"request\"\r\n\r\n" + BROKEN
                            + "\r\n--b--\r\n";
                    routes.add(new Route(method, template, path, "multipart/form-data; boundary=b", form));
                }
            }
        });
        routes.add(new Route("GET", "/q/metrics", "/q/metrics", "application/json", ""));
        return routes;
    }

    private static Things prepare(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED + Sync.task(TASK, "quiet"));
        sync.start();
        RunView run =
                Client.admin(server).run("guarded-stack", Client.apply("resource \"terraform_data\" \"a\" {}", true));
        sync.awaitSuccess(TASK, 1);
        String firing = Client.admin(server)
                .get("/v1/tasks/" + TASK + "/events")
                .at("/items/0/id")
                .asText();
        return new Things(
                run.stack(), run.id(), server.api().steps(run.id()).getFirst().id(), firing);
    }
}
