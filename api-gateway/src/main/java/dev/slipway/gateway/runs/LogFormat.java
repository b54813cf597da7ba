package dev.slipway.gateway.runs;

import dev.slipway.contracts.api.RunEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps' output as whole lines, each after its instance's address, so that hosts never mix within a line. */
final class LogFormat implements EventFeed.Format {
    private record OpenLine(String address, StringBuilder text) {}

    private final @Nullable String onlyStep;
    private final Map<String, OpenLine> open = new LinkedHashMap<>();

    LogFormat(@Nullable String onlyStep) {
        this.onlyStep = onlyStep;
    }

    @Override
    public void write(RunEvent event, StringBuilder out) {
        switch (event) {
            case RunEvent.Output output when shows(output.step()) -> print(output, out);
            case RunEvent.Notice notice
            when shows(notice.step()) -> line(notice.address(), "[slipway] " + notice.text(), out);
            case RunEvent.StepChanged change
            when change.step().status().ended() -> close(change.step().id(), out);
            default -> {}
        }
    }

    @Override
    public void end(StringBuilder out) {
        List.copyOf(open.keySet()).forEach(step -> close(step, out));
    }

    private boolean shows(String step) {
        return onlyStep == null || onlyStep.equals(step);
    }

    private void print(RunEvent.Output output, StringBuilder out) {
        StringBuilder line = open.computeIfAbsent(
                        output.step(), step -> new OpenLine(output.address(), new StringBuilder()))
                .text();
        String text = output.text();
        int from = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
            line(output.address(), line.append(text, from, end), out);
            line.setLength(0);
            from = end + 1;
        }
        line.append(text, from, text.length());
    }

    private void close(String step, StringBuilder out) {
        OpenLine line = open.remove(step);
        if (line != null && !line.text().isEmpty()) {
            line(line.address(), line.text(), out);
        }
    }

    private static void line(String address, CharSequence text, StringBuilder out) {
        out.append(address).append(": ").append(text).append('\n');
    }
}
