package dev.slipway.gateway.runs;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunEvent;

/** Server-sent events. JSON escapes every line break, so an event's data is one line. */
final class ServerSentFormat implements EventFeed.Format {
    @Override
    public void write(RunEvent event, StringBuilder out) {
        String type = switch (event) {
            case RunEvent.RunChanged run -> "run";
            case RunEvent.StepChanged step -> "step";
            case RunEvent.Output output -> "output";
            case RunEvent.Notice notice -> "notice";
        };
        out.append("id: ")
                .append(event.id())
                .append("\nevent: ")
                .append(type)
                .append("\ndata: ")
                .append(Json.text(event))
                .append("\n\n");
    }

    @Override
    public void idle(StringBuilder out) {
        out.append(": waiting\n\n");
    }
}
