package dev.slipway.planner.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An element of a module's variable {@code services}. It has nothing that changes by itself, such as a check's output. */
record ServiceInstance(
        String id,
        String name,
        String kind,
        String address,
        int port,
        Map<String, String> meta,
        List<String> tags,
        String namespace,
        String status,
        String node,
        String nodeId,
        String nodeAddress,
        String nodeDatacenter,
        Map<String, String> nodeTaggedAddresses,
        Map<String, String> nodeMeta,
        Map<String, String> ctsUserDefinedMeta) {
    private static final List<String> WORST_FIRST = List.of("maintenance", "critical", "warning");

    /** From an entry of Consul's answer about a service's health. */
    static ServiceInstance of(JsonNode entry, Map<String, String> userMeta) {
        JsonNode service = entry.path("Service");
        JsonNode node = entry.path("Node");
        String address = text(service, "Address");
        return new ServiceInstance(
                text(service, "ID"),
                text(service, "Service"),
                text(service, "Kind"),
                address.isEmpty() ? text(node, "Address") : address,
                service.path("Port").asInt(),
                texts(service.path("Meta")),
                sorted(service.path("Tags")),
                text(service, "Namespace"),
                status(entry.path("Checks")),
                text(node, "Node"),
                text(node, "ID"),
                text(node, "Address"),
                text(node, "Datacenter"),
                texts(node.path("TaggedAddresses")),
                texts(node.path("Meta")),
                new TreeMap<>(userMeta));
    }

    static List<String> sorted(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).sorted().toList();
    }

    String key() {
        return Stream.of(id, node, namespace, nodeDatacenter)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("."));
    }

    private static String status(JsonNode checks) {
        Set<String> all = checks.valueStream()
                .map(check -> text(check, "CheckID").matches("(?s)_node_maintenance|_service_maintenance:.*")
                        ? "maintenance"
                        : text(check, "Status"))
                .collect(Collectors.toSet());
        return WORST_FIRST.stream().filter(all::contains).findFirst().orElse("passing");
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).asText("");
    }

    private static Map<String, String> texts(JsonNode object) {
        Map<String, String> texts = new TreeMap<>();
        object.forEachEntry((key, value) -> texts.put(key, value.asText("")));
        return texts;
    }
}
