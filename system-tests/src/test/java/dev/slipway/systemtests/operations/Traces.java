package dev.slipway.systemtests.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Collector;
import dev.slipway.systemtests.harness.Collector.Received;
import java.util.List;

/** What the trace of an apply with one script must look like. */
final class Traces {
    private static final String REQUEST = "POST /v1/stacks/{stack}/runs";

    private Traces() {}

    /** {@code parent} is the client's span, or empty. */
    static List<Received> assertWhole(Collector collector, String run, String step, String parent) {
        List<Received> spans = collector.awaitTrace(run, REQUEST, "run apply", "evaluate", "ssh remote-exec");
        Received request = named(spans, REQUEST);
        Received whole = named(spans, "run apply");
        Received script = named(spans, "ssh remote-exec");
        assertThat(spans).extracting(Received::trace).containsOnly(request.trace());
        assertThat(request.parent()).isEqualTo(parent);
        assertThat(request.attributes()).containsEntry("http.response.status_code", "202");
        assertThat(whole.parent()).isEqualTo(request.id());
        assertThat(named(spans, "evaluate").parent()).isEqualTo(whole.id());
        assertThat(script.parent()).isEqualTo(whole.id());
        assertThat(script.attributes())
                .containsEntry("slipway.step.id", step)
                .containsEntry("slipway.step.status", "succeeded")
                .containsKey("server.address");
        return spans;
    }

    private static Received named(List<Received> spans, String name) {
        return spans.stream()
                .filter(span -> span.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
