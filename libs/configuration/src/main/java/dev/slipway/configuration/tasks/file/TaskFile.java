package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.tasks.Templates;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file of {@code task create}, which holds one task. */
public final class TaskFile {
    private final TaskBlock task;
    private final Optional<ConsulAccess> consul;
    private final Optional<VaultAccess> vault;
    private final List<Diagnostic> warnings;

    TaskFile(Path file, Surroundings surroundings) {
        Problems problems = new Problems();
        Section root = ConfigurationFiles.read(List.of(file), surroundings, problems);
        boolean parsed = !problems.hasErrors();
        List<TaskBlock> tasks = root.blocks("task").stream()
                .map(block -> new TaskBlock(block, new ServiceBlocks(), Deprecations.REFUSED, surroundings))
                .toList();
        if (tasks.size() > 1 || (tasks.isEmpty() && parsed)) {
            problems.error(
                    "Not one task",
                    "A task file must have exactly one task block, and this has " + tasks.size() + ".",
                    tasks.isEmpty() ? root.range() : tasks.get(1).block().range());
        }
        List<Template> templates =
                tasks.stream().flatMap(one -> one.templates().stream()).toList();
        consul = templates.stream().anyMatch(Template::usesConsul)
                ? Optional.of(
                        ConsulBlock.read(root.block("consul"), surroundings).access())
                : Optional.empty();
        vault = templates.stream().anyMatch(Template::usesVault)
                ? VaultBlock.read(root.block("vault"), templates, surroundings)
                : Optional.empty();
        root.rest()
                .forEach(entry -> problems.add(Diagnostic.warning(
                        "Option not used",
                        "Only the task is read from a task file, not \"" + entry.key() + "\"."
                                + Suggestions.didYouMean(entry.key(), List.of("task")),
                        entry.range())));
        root.rejectUnknown();
        problems.throwIfErrors();
        task = tasks.getFirst();
        warnings = problems.toList();
    }

    public List<Diagnostic> warnings() {
        return warnings;
    }

    /** Throws a {@link DiagnosticException} if a webhook's secret cannot be filled in. */
    public TaskSpec spec(Templates templates) {
        return Filling.with(templates, task::fill);
    }

    /** The task's own {@code working_dir}, as {@code Placements.of} takes it. */
    public @Nullable String workingDirectory() {
        return task.workingDirectory();
    }

    /** Present if a template reads a key. It comes from the file's {@code consul} block and from the environment. */
    public Optional<ConsulAccess> consul() {
        return consul;
    }

    /** Present if a template reads a secret. */
    public Optional<VaultAccess> vault() {
        return vault;
    }
}
