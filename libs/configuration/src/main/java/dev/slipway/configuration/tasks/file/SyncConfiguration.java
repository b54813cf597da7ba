package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.tasks.Placements;
import dev.slipway.configuration.tasks.TaskDefaults;
import dev.slipway.configuration.tasks.Templates;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A configuration of tasks, merged from its files and checked. Loading asks neither Consul nor Vault: {@link #consul} and
 * {@link #vault} tell how to, and {@link #setup} and {@link #tasks} take the answers.
 */
public final class SyncConfiguration {
    private final Daemon daemon;
    private final ConsulBlock consul;
    private final Optional<VaultAccess> vault;
    private final List<ProviderBlock> providers;
    private final List<TaskBlock> tasks;

    /** Without its providers. */
    private final TaskSetup shared;

    private final List<Diagnostic> warnings;

    private SyncConfiguration(List<Path> paths, Surroundings surroundings) {
        Problems problems = new Problems();
        Section root = ConfigurationFiles.read(paths, surroundings, problems);
        Enterprise.refuseAtTop(root);
        root.refuse("provider", "Unknown option", "In this file a provider's block is called terraform_provider.");
        daemon = Daemon.read(root, surroundings);
        consul = ConsulBlock.read(root.block("consul"), surroundings);
        providers = ProviderBlock.readAll(root);
        ServiceBlocks services = ServiceBlocks.read(root);
        tasks = root.blocks("task").stream()
                .map(block -> new TaskBlock(block, services, Deprecations.ACCEPTED, surroundings))
                .toList();
        List<Template> templates = Stream.concat(
                        providers.stream().flatMap(provider -> provider.templates().stream()),
                        tasks.stream().flatMap(task -> task.templates().stream()))
                .toList();
        vault = VaultBlock.read(root.block("vault"), templates, surroundings);
        shared = new TaskSetup(
                daemon.id() + ":" + daemon.port(),
                new Caller(surroundings.directory().toString(), surroundings.home(), surroundings.environment()),
                surroundings.absolute(root.text("working_dir").orElse("sync-tasks")),
                TaskDefaults.shared(TaskBlock.bufferPeriod(root.block("buffer_period"))),
                consul.access(),
                DriverBlock.read(root, consul, surroundings),
                List.of(),
                ZoneId.systemDefault().getId());
        TaskConflicts.check(tasks, providers, shared);
        root.rejectUnknown();
        problems.throwIfErrors();
        warnings = problems.toList();
    }

    /**
     * Reads files, and the files of directories, each overriding those before it.
     *
     * @param directory what relative paths start from, here and in the files
     * @throws DiagnosticException with every mistake, and the warnings
     */
    public static SyncConfiguration load(List<Path> paths, Path directory, Map<String, String> environment) {
        return new SyncConfiguration(paths, surroundings(directory, environment));
    }

    /** Reads the file of {@code task create}, and throws as {@link #load} does. */
    public static TaskFile loadTask(Path file, Path directory, Map<String, String> environment) {
        return new TaskFile(file, surroundings(directory, environment));
    }

    private static Surroundings surroundings(Path directory, Map<String, String> environment) {
        return new Surroundings(directory.toAbsolutePath().normalize(), Map.copyOf(environment));
    }

    public List<Diagnostic> warnings() {
        return warnings;
    }

    /**
     * What the tasks share. Its caller has the whole environment.
     *
     * @throws DiagnosticException for each template whose key, secret or field is missing. What {@code templates} throws passes
     *     through.
     */
    public TaskSetup setup(Templates templates) {
        return new TaskSetup(
                shared.owner(),
                shared.caller(),
                shared.workingDirectory(),
                shared.bufferPeriod(),
                shared.consul(),
                shared.driver(),
                Filling.with(
                        templates,
                        filling -> providers.stream()
                                .map(provider -> provider.fill(filling))
                                .toList()),
                shared.timeZone());
    }

    /** The tasks in order, as they are written, with the webhooks' secrets filled in. It throws as {@link #setup} does. */
    public List<TaskSource> tasks(Templates templates) {
        return Filling.with(
                templates,
                filling -> tasks.stream()
                        .map(task -> new TaskSource(
                                task.fill(filling),
                                task.listed(),
                                Placements.of(task.written(), shared, task.workingDirectory())))
                        .toList());
    }

    public List<String> taskNames() {
        return tasks.stream().map(task -> task.written().name()).toList();
    }

    public ConsulAccess consul() {
        return consul.access();
    }

    /** Present if a template reads a secret. */
    public Optional<VaultAccess> vault() {
        return vault;
    }

    /** Absent if it is turned off. */
    public Optional<Registration> registration() {
        return consul.registration();
    }

    public LogLevel logLevel() {
        return daemon.logLevel();
    }

    public int port() {
        return daemon.port();
    }

    public boolean portIsSet() {
        return daemon.portIsSet();
    }

    public String id() {
        return daemon.id();
    }

    public Optional<Syslog> syslog() {
        return daemon.syslog();
    }

    /** The API's own side of TLS. It has a certificate and a key, and {@code verify} is {@code verify_incoming}. */
    public Optional<TlsSettings> tls() {
        return daemon.tls();
    }
}
