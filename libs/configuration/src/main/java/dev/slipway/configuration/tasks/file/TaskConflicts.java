package dev.slipway.configuration.tasks.file;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.tasks.Placements;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks the tasks of a configuration against each other, and against its providers. */
final class TaskConflicts {
    private TaskConflicts() {}

    static void check(List<TaskBlock> tasks, List<ProviderBlock> providers, TaskSetup setup) {
        Map<String, TaskBlock> names = new HashMap<>();
        Map<String, String> directories = new HashMap<>();
        Map<String, String> committers = new HashMap<>();
        Map<String, ProviderBlock> byReference =
                providers.stream().collect(Collectors.toMap(ProviderBlock::reference, provider -> provider));
        for (TaskBlock task : tasks) {
            TaskSpec spec = task.written();
            Section block = task.block();
            if (spec.name().isEmpty()) {
                continue;
            }
            TaskBlock first = names.putIfAbsent(spec.name(), task);
            if (first != null) {
                block.error(
                        "name",
                        "Duplicate task",
                        "There is already a task \"" + spec.name() + "\", at "
                                + first.block().at("name") + ".");
                continue;
            }
            String directory =
                    Placements.of(spec, setup, task.workingDirectory()).directory();
            String neighbour = directories.putIfAbsent(directory, spec.name());
            if (neighbour != null) {
                block.warn(
                        "working_dir",
                        "Shared working directory",
                        "The task \"" + neighbour + "\" works in " + directory
                                + " too. They overwrite each other's files.");
            }
            for (String reference : requireNonNullElse(spec.providers(), List.<String>of())) {
                ProviderBlock provider = byReference.get(reference);
                if (provider == null && reference.contains(".")) {
                    block.warn(
                            "providers",
                            "Provider " + reference + " not configured",
                            "No terraform_provider block has this name and alias, so the provider gets no arguments."
                                    + Suggestions.didYouMean(reference, byReference.keySet()));
                } else if (provider != null && provider.autoCommit()) {
                    String other = committers.putIfAbsent(reference, spec.name());
                    if (other != null) {
                        block.error(
                                "providers",
                                "Provider " + reference + " shared",
                                "A provider with auto_commit can serve only one task, and \"" + other + "\" uses it.");
                    }
                }
            }
        }
    }
}
