package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** {@code yamldecode}. It reads SnakeYAML's events, so no tag can make the library construct an object. */
final class YamlReader {
    private final Arguments arguments;
    private final ParserImpl parser;
    private final Map<String, Value> anchors = new HashMap<>();
    private long nodes;

    private YamlReader(Arguments arguments) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(arguments.limits().maxStringLength());
        this.arguments = arguments;
        this.parser = new ParserImpl(new StreamReader(arguments.string(0)), options);
    }

    static Value decode(Arguments arguments) {
        arguments.context().spend(Steps.SETUP + arguments.string(0).length());
        try {
            return new YamlReader(arguments).document();
        } catch (MarkedYAMLException e) {
            String place = e.getProblemMark() == null
                    ? ""
                    : " on line " + (e.getProblemMark().getLine() + 1);
            throw new FunctionException(0, "invalid YAML" + place + arguments.explain(e.getProblem()));
        } catch (YAMLException e) {
            throw new FunctionException(0, "invalid YAML" + arguments.explain(e.getMessage()));
        }
    }

    private Value document() {
        accept(Event.ID.StreamStart);
        if (!accept(Event.ID.DocumentStart)) {
            throw new FunctionException(0, "the YAML holds no document");
        }
        Value value = node(0);
        accept(Event.ID.DocumentEnd);
        if (!accept(Event.ID.StreamEnd)) {
            throw new FunctionException(0, "the YAML must hold only one document");
        }
        return value;
    }

    private boolean accept(Event.ID kind) {
        boolean found = parser.checkEvent(kind);
        if (found) {
            parser.getEvent();
        }
        return found;
    }

    private Value node(int depth) {
        arguments.limits().checkDepth(depth);
        arguments.limits().checkTotals(++nodes, 0);
        arguments.context().spend(Steps.SETUP / 2);
        Event event = parser.getEvent();
        Value value = switch (event) {
            case AliasEvent alias ->
                Optional.ofNullable(anchors.get(alias.getAnchor()))
                        .orElseThrow(
                                () -> invalid(event, "an alias must refer to an anchor that is complete before it"));
            case ScalarEvent scalar ->
                YamlScalars.read(scalar.getValue(), scalar.getTag(), scalar.isPlain())
                        .orElseThrow(() -> invalid(event, "the value is .nan, or does not fit a supported tag"));
            case SequenceStartEvent start when fitsTag(start, "seq") -> sequence(depth);
            case MappingStartEvent start when fitsTag(start, "map") -> mapping(depth);
            case CollectionStartEvent start -> throw invalid(event, "the tag is not supported");
            default -> throw invalid(event, "a value is missing");
        };
        if (event instanceof NodeEvent named && named.getAnchor() != null) {
            anchors.put(named.getAnchor(), value);
        }
        return arguments.limits().check(value);
    }

    private static boolean fitsTag(CollectionStartEvent start, String kind) {
        return start.getTag() == null || start.getTag().equals(YamlScalars.TAG_PREFIX + kind);
    }

    private Value sequence(int depth) {
        List<Value> elements = new ArrayList<>();
        while (!accept(Event.ID.SequenceEnd)) {
            elements.add(node(depth + 1));
        }
        return Value.tuple(elements);
    }

    private Value mapping(int depth) {
        Map<String, Value> entries = new HashMap<>();
        while (!accept(Event.ID.MappingEnd)) {
            Event first = parser.peekEvent();
            Value key = node(depth + 1);
            Value value = node(depth + 1);
            if (first instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().equals("<<")) {
                merge(value, entries, first);
            } else if (key.isNull() || key.depth() > 0) {
                throw invalid(first, "a key must be a string, a number or a bool");
            } else {
                entries.put(Conversions.convert(key, Type.STRING).asString(), value);
            }
        }
        return Value.object(entries);
    }

    private void merge(Value merged, Map<String, Value> entries, Event place) {
        if (!(merged instanceof MappingValue)) {
            throw invalid(place, "\"<<\" takes one mapping; repeat it to merge several");
        }
        nodes += merged.attributes().size();
        entries.putAll(merged.attributes());
    }

    private static FunctionException invalid(Event event, String reason) {
        return new FunctionException(
                0, "invalid YAML on line " + (event.getStartMark().getLine() + 1) + ": " + reason);
    }
}
