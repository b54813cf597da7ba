package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Turns into JSON the blocks whose options are a provider's or a backend's, and not known here. */
final class FreeValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Function<Node.Text, String> strings;

    /** Takes what a string stands for. */
    FreeValues(Function<Node.Text, String> strings) {
        this.strings = strings;
    }

    /** For where a template is a mistake. */
    static FreeValues plain(Problems problems) {
        return new FreeValues(text -> {
            Template.refuse(text, problems);
            return text.text();
        });
    }

    /** A body, or a list of them. */
    static boolean isBlock(Node node) {
        return node instanceof Node.Body
                || (node instanceof Node.Items list
                        && !list.items().isEmpty()
                        && list.items().stream().allMatch(Node.Body.class::isInstance));
    }

    /** Blocks and lists that repeat a key make one list. Of other values the last counts. */
    Map<String, JsonNode> object(List<Node.Entry> entries) {
        Map<String, JsonNode> object = new TreeMap<>();
        for (Node.Entry entry : entries) {
            object.merge(entry.key(), value(entry.value()), FreeValues::append);
        }
        return object;
    }

    JsonNode value(Node node) {
        return switch (node) {
            case Node.Text text -> NODES.textNode(strings.apply(text));
            case Node.Numeral numeral ->
                Json.read(numeral.number().stripTrailingZeros().toPlainString(), JsonNode.class);
            case Node.Bool bool -> NODES.booleanNode(bool.value());
            case Node.Null none -> NODES.nullNode();
            case Node.Broken broken -> NODES.nullNode();
            case Node.Items list ->
                NODES.arrayNode().addAll(list.items().stream().map(this::value).toList());
            case Node.Body body -> new ObjectNode(NODES, object(body.entries()));
        };
    }

    private static JsonNode append(JsonNode earlier, JsonNode later) {
        if (!earlier.isContainerNode() || !later.isContainerNode()) {
            return later;
        }
        ArrayNode all =
                earlier instanceof ArrayNode list ? list : NODES.arrayNode().add(earlier);
        return later instanceof ArrayNode more ? all.addAll(more) : all.add(later);
    }
}
