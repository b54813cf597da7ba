package dev.slipway.planner.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.consul.ConsulClient;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.ListedService;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.function.GoPatterns;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a module's variables from Consul's answers. Everything is sorted, so equal catalogs give equal digests. */
public final class Inputs {
    private final TaskSource task;
    private final @Nullable Delivery delivery;
    private final Function<Query, JsonNode> consul;

    /** Each query is asked once, so that the digest and the variables agree. */
    public Inputs(TaskSource task, @Nullable Delivery delivery, Function<Query, JsonNode> consul) {
        Map<Query, JsonNode> answers = new HashMap<>();
        this.task = task;
        this.delivery = delivery;
        this.consul = query -> answers.computeIfAbsent(query, consul);
    }

    /** Changes exactly when the task's condition calls for a run. It is empty if the condition has nothing to show. */
    public String digest() {
        TaskSpec.Condition condition = task.spec().condition();
        if (condition.services() != null) {
            return digestOf(services(condition.services(), task.listed()));
        }
        if (condition.catalogServices() != null) {
            return digestOf(catalog(condition.catalogServices()).keySet());
        }
        if (condition.consulKv() != null) {
            return digestOf(keys(condition.consulKv()));
        }
        return condition.webhook() == null ? "" : digest(delivery);
    }

    /** That of a webhook's task, which takes no question to Consul. */
    public static String digest(@Nullable Delivery delivery) {
        return delivery == null ? "" : digestOf(delivery.delivery());
    }

    public Map<String, JsonNode> variables() {
        TaskSpec.Condition condition = task.spec().condition();
        TaskSpec.ModuleInput input =
                requireNonNullElse(task.spec().moduleInput(), new TaskSpec.ModuleInput(null, null));
        Map<String, Object> values = new TreeMap<>(Map.of("services", Map.of()));
        if (input.services() != null) {
            values.put("services", services(input.services(), task.listed()));
        } else if (condition.services() != null && isInput(condition.services().useAsModuleInput())) {
            values.put("services", services(condition.services(), task.listed()));
        }
        if (input.consulKv() != null) {
            values.put("consul_kv", keys(input.consulKv()));
        } else if (condition.consulKv() != null && isInput(condition.consulKv().useAsModuleInput())) {
            values.put("consul_kv", keys(condition.consulKv()));
        }
        if (condition.catalogServices() != null
                && isInput(condition.catalogServices().useAsModuleInput())) {
            values.put("catalog_services", catalog(condition.catalogServices()));
        }
        if (condition.webhook() != null && isInput(condition.webhook().useAsModuleInput())) {
            values.put("webhook", delivery == null ? NullNode.getInstance() : delivery);
        }
        return values.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, value -> Json.MAPPER.<JsonNode>valueToTree(value.getValue())));
    }

    private SortedMap<String, ServiceInstance> services(TaskSpec.Services block, List<ListedService> listed) {
        SortedMap<String, ServiceInstance> instances = new TreeMap<>();
        for (ListedService service : listed.isEmpty() ? named(block) : listed) {
            for (JsonNode entry : consul.apply(Query.instances(
                    service.name(), new Query.Scope(service.datacenter(), service.namespace()), service.filter()))) {
                ServiceInstance instance = ServiceInstance.of(entry, service.meta());
                instances.put(instance.key(), instance);
            }
        }
        return instances;
    }

    private List<ListedService> named(TaskSpec.Services block) {
        Query.Scope scope = Query.Scope.of(block.datacenter(), block.namespace());
        Collection<String> names = block.names() == null || block.names().isEmpty()
                ? matching(requireNonNull(block.regexp()), Query.services(scope, Map.of()))
                        .keySet()
                : block.names();
        return names.stream()
                .map(name -> new ListedService(
                        name,
                        scope.datacenter(),
                        scope.namespace(),
                        requireNonNullElse(block.filter(), ""),
                        requireNonNullElse(block.ctsUserDefinedMeta(), Map.of())))
                .toList();
    }

    private SortedMap<String, List<String>> catalog(TaskSpec.CatalogServices block) {
        return matching(
                block.regexp(),
                Query.services(
                        Query.Scope.of(block.datacenter(), block.namespace()),
                        requireNonNullElse(block.nodeMeta(), Map.of())));
    }

    private SortedMap<String, List<String>> matching(String regexp, Query query) {
        Predicate<String> wanted = GoPatterns.finder(regexp);
        SortedMap<String, List<String>> services = new TreeMap<>();
        consul.apply(query).forEachEntry((name, tags) -> {
            if (wanted.test(name)) {
                services.put(name, ServiceInstance.sorted(tags));
            }
        });
        return services;
    }

    private SortedMap<String, String> keys(TaskSpec.ConsulKv block) {
        SortedMap<String, String> keys = new TreeMap<>();
        for (JsonNode entry : consul.apply(Query.keys(
                block.path(),
                Boolean.TRUE.equals(block.recurse()),
                Query.Scope.of(block.datacenter(), block.namespace())))) {
            keys.put(entry.path("Key").asText(), ConsulClient.value(entry));
        }
        return keys;
    }

    private static boolean isInput(@Nullable Boolean useAsModuleInput) {
        return !Boolean.FALSE.equals(useAsModuleInput);
    }

    private static String digestOf(Object value) {
        return Digests.id(Json.text(value));
    }
}
