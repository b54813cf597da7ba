package dev.slipway.hcl.function;

import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** {@code yamlencode}, in Terraform's layout: block style, quoted strings, and literal blocks for several lines. */
final class YamlWriter {
    private final Emitter emitter;

    private YamlWriter(Emitter emitter) {
        this.emitter = emitter;
    }

    static Value encode(Arguments arguments) {
        Value value = arguments.get(0);
        arguments.limits().checkStringLength(value.textLength());
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        StringWriter out = new StringWriter();
        Emitter emitter = new Emitter(out, options);
        try {
            emitter.emit(new StreamStartEvent(null, null));
            emitter.emit(new DocumentStartEvent(null, null, false, null, null));
            new YamlWriter(emitter).write(value);
            emitter.emit(new DocumentEndEvent(null, null, false));
            emitter.emit(new StreamEndEvent(null, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Value.of(out.toString());
    }

    private void write(Value value) throws IOException {
        switch (value) {
            case SequenceValue sequence -> {
                emitter.emit(new SequenceStartEvent(null, null, true, null, null, DumperOptions.FlowStyle.BLOCK));
                for (Value element : sequence.elements()) {
                    write(element);
                }
                emitter.emit(new SequenceEndEvent(null, null));
            }
            case MappingValue mapping -> {
                emitter.emit(new MappingStartEvent(null, null, true, null, null, DumperOptions.FlowStyle.BLOCK));
                for (Map.Entry<String, Value> entry : mapping.attributes().entrySet()) {
                    write(Value.of(entry.getKey()));
                    write(entry.getValue());
                }
                emitter.emit(new MappingEndEvent(null, null));
            }
            case StringValue string ->
                scalar(
                        string.value(),
                        string.value().contains("\n")
                                ? DumperOptions.ScalarStyle.LITERAL
                                : DumperOptions.ScalarStyle.DOUBLE_QUOTED);
            default -> scalar(ValueJson.encode(value), DumperOptions.ScalarStyle.PLAIN);
        }
    }

    private void scalar(String text, DumperOptions.ScalarStyle style) throws IOException {
        emitter.emit(new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style));
    }
}
