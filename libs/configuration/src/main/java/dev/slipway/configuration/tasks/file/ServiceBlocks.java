package dev.slipway.configuration.tasks.file;

import dev.slipway.contracts.tasks.ListedService;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.util.HashMap;
import java.util.Map;

/** The deprecated {@code service} blocks, which give options to the entries of a task's {@code services} list. */
final class ServiceBlocks {
    private final Map<String, ListedService> services = new HashMap<>();

    static ServiceBlocks read(Section root) {
        ServiceBlocks blocks = new ServiceBlocks();
        root.blocks("service").forEach(blocks::add);
        return blocks;
    }

    /** An entry names a block by its id. Without such a block, it is the name of a service. */
    ListedService find(String id) {
        return services.getOrDefault(id, new ListedService(id, "", "", "", Map.of()));
    }

    private void add(Section block) {
        block.problems()
                .add(Diagnostic.warning(
                        "Deprecated block",
                        "\"service\" is deprecated, and holds only for a task's services list. Move its options into"
                                + " the task's condition \"services\" or module_input \"services\".",
                        block.range()));
        block.text("description");
        ListedService service = new ListedService(
                block.text("name").orElse(""),
                block.text("datacenter").orElse(""),
                block.text("namespace").orElse(""),
                block.text("filter").orElse(""),
                block.map("cts_user_defined_meta").orElse(Map.of()));
        String id = block.filled("id").orElse(service.name());
        if (service.name().isEmpty()) {
            if (!block.isSpoiled("name")) {
                block.error("name", "Missing option", "A service block needs a name.");
            }
        } else if (services.putIfAbsent(id, service) != null) {
            block.error(
                    block.has("id") ? "id" : "name",
                    "Duplicate service",
                    "Another service block has the id \"" + id + "\". Without an id, a block goes by its name.");
        }
    }
}
