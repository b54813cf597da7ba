package dev.slipway.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ReconnectionTest {
    private static final String EVENTS = "GET /v1/runs/r1/events";
    private static final RunEvent END = Runs.changed(Runs.run(RunStatus.SUCCEEDED));

    private final ScriptedServer server = new ScriptedServer();
    private final StringWriter notices = new StringWriter();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void takesTheEventsUpAfterTheLastWholeOne() {
        String second = ScriptedServer.events(2, Runs.output("a", "two"));
        server.on(
                EVENTS,
                ScriptedServer.cutAfter(ScriptedServer.events(1, Runs.output("a", "one")) + second.substring(0, 40)),
                ScriptedServer.error(503, "Starting."),
                ScriptedServer.text(200, second),
                ScriptedServer.text(200, ScriptedServer.events(3, END)));

        assertThat(read(api())).containsExactly(Runs.output("a", "one"), Runs.output("a", "two"), END);
        assertThat(server.seen(EVENTS))
                .extracting(request -> request.header("Last-Event-ID"))
                .containsExactly("", "1", "1", "2");
        assertThat(notices.toString().lines())
                .containsExactly("The server is not ready (Starting). Trying again...", "The server is back.");
    }

    @Test
    void passesOverHeartbeatsAndEventsOfALaterVersion() {
        server.on(
                EVENTS,
                ScriptedServer.text(
                        200, ": heartbeat\n\nid: 1\nevent: later\ndata: {}\n\n" + ScriptedServer.events(2, END)));

        assertThat(read(api())).containsExactly(END);
    }

    @Test
    void findsTheLocalServerAgainAtAnotherAddress() {
        try (ScriptedServer restarted = new ScriptedServer()) {
            server.on(EVENTS, ScriptedServer.cutAfter(""));
            restarted.on(EVENTS, ScriptedServer.text(200, ScriptedServer.events(1, END)));
            Deque<String> addresses = new ArrayDeque<>(List.of(server.address(), restarted.address()));
            Server moving = new Server() {
                @Override
                public Access locate() {
                    return new Access(addresses.removeFirst(), "token");
                }

                @Override
                public boolean local() {
                    return true;
                }
            };

            assertThat(read(api(moving, Duration.ofMinutes(1)))).containsExactly(END);
        }
    }

    @Test
    void givesUpOnAServerThatStaysAway() {
        server.on(EVENTS, ScriptedServer.error(503, "Down."));

        assertThatThrownBy(() -> read(api(
                        Server.at("SLIPWAY_ADDR", server.address(), () -> "", Optional.empty()),
                        Duration.ofMillis(100))))
                .hasMessageContainingAll("Gave up", "Down");
    }

    @Test
    void aRefusalIsNotRepeated() {
        assertThatThrownBy(() -> read(api())).isInstanceOf(ApiException.class);
        assertThat(server.seen(EVENTS)).hasSize(1);
    }

    @Test
    void aRequestWhoseAnswerIsLostIsRepeatedWholeWithTheSameKey() {
        String route = "POST /v1/stacks/web/runs";
        server.on(route, ScriptedServer.cutAfter("{"), ScriptedServer.json(Runs.run(RunStatus.QUEUED)));

        api().submit(
                        "web",
                        new RunRequest(
                                Action.PLAN,
                                null,
                                null,
                                false,
                                null,
                                null,
                                false,
                                null,
                                null,
                                null,
                                null,
                                false,
                                false,
                                false),
                        out -> out.write("the bundle".getBytes(UTF_8)));

        List<ScriptedServer.Seen> attempts = server.seen(route);
        assertThat(attempts).hasSize(2).allMatch(attempt -> attempt.body().contains("the bundle"));
        assertThat(attempts.getLast().header("Idempotency-Key"))
                .isNotEmpty()
                .isEqualTo(attempts.getFirst().header("Idempotency-Key"));
    }

    @Test
    void aRedirectDoesNotTakeTheTokenElsewhere() {
        server.on("GET /v1/runs/r1", exchange -> {
            exchange.getResponseHeaders().add("Location", server.address() + "/login");
            ScriptedServer.text(302, "").send(exchange);
        });

        assertThatThrownBy(() -> api().run("r1")).hasMessageContainingAll("302", "/login");
        assertThat(server.seen("GET /login")).isEmpty();
    }

    @Test
    void aListIsReadPageByPage() {
        RunView run = Runs.run(RunStatus.QUEUED);
        server.on(
                "GET /v1/runs",
                ScriptedServer.json(new Page<>(List.of(run), "a&b")),
                ScriptedServer.json(new Page<>(List.of(run), null)));

        assertThat(api().runs(null, 5).items()).hasSize(2);
        assertThat(server.seen("GET /v1/runs"))
                .extracting(ScriptedServer.Seen::query)
                .containsExactly("limit=5", "limit=4&cursor=a%26b");
    }

    private Api api() {
        return api(Server.at("SLIPWAY_ADDR", server.address(), () -> "token", Optional.empty()), Duration.ofMinutes(1));
    }

    private Api api(Server target, Duration patience) {
        return new Api(new Transport(target, new PrintWriter(notices), patience));
    }

    private static List<RunEvent> read(Api api) {
        List<RunEvent> events = new ArrayList<>();
        api.events("r1").read(received -> events.add(received.event()));
        return events;
    }
}
