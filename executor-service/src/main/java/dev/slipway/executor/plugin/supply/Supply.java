package dev.slipway.executor.plugin.supply;

import dev.slipway.contracts.work.Plugin;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a step's plugin: in the mirrors, then in the cache, and then in its registry. Safe for many threads. */
public final class Supply {
    static final String MISSING = "plugin_missing";

    private final SupplyPolicy policy;
    private final Cache cache;
    private final Hashes hashes = new Hashes();
    private final Turns<Source> downloading = new Turns<>();

    public Supply(SupplyPolicy policy) {
        this.policy = policy;
        this.cache = new Cache(policy.cache());
    }

    public Release find(Plugin plugin, Surroundings surroundings, Consumer<String> notice)
            throws FailureException, InterruptedException {
        Wanted wanted = Wanted.of(plugin);
        Source source = wanted.source();
        if (!surroundings.callers() && policy.allowed().stream().noneMatch(source::matches)) {
            throw new FailureException(
                    "plugin_not_allowed",
                    "The plugin " + source + " would run on an executor's own machine, and the operator has not allowed"
                            + " it. To do so, add " + source + " to slipway.plugin.allow (SLIPWAY_PLUGIN_ALLOW) on the"
                            + " executors.");
        }
        return new Search(wanted, surroundings, notice).run();
    }

    /** One search, which keeps what it has passed over for its refusal. */
    private final class Search {
        private final Wanted wanted;
        private final Source source;
        private final Surroundings surroundings;
        private final Consumer<String> notice;
        private final Set<Version> otherVersions = new TreeSet<>(Version.ORDER);
        private final Set<Path> otherBuilds = new LinkedHashSet<>();

        Search(Wanted wanted, Surroundings surroundings, Consumer<String> notice) {
            this.wanted = wanted;
            this.source = wanted.source();
            this.surroundings = surroundings;
            this.notice = notice;
        }

        Release run() throws FailureException, InterruptedException {
            Optional<Release> found = among(mirrors(), source.aliases());
            if (found.isEmpty()) {
                found = cached();
            }
            if (found.isPresent()) {
                return found.get();
            }
            boolean callerForbids = surroundings.callers()
                    && surroundings
                            .variable("SLIPWAY_PLUGIN_DOWNLOAD")
                            .filter(value -> !value.matches("(?i)true|1|yes|y|on"))
                            .isPresent();
            if (!policy.download() || callerForbids) {
                throw refusal(MISSING, "Downloads are turned off by SLIPWAY_PLUGIN_DOWNLOAD.");
            }
            try (Turns.Turn ignored = downloading.take(source)) {
                found = cached();
                return found.isPresent() ? found.get() : download();
            }
        }

        private List<Mirror> mirrors() throws FailureException {
            List<Path> roots = new ArrayList<>();
            if (surroundings.callers()) {
                for (String directory :
                        split(surroundings.variable("SLIPWAY_PLUGIN_DIR").orElse(""))) {
                    roots.add(surroundings.named(directory, "SLIPWAY_PLUGIN_DIR"));
                }
            }
            split(policy.directories()).forEach(directory -> roots.add(Path.of(directory)));
            if (surroundings.callers()) {
                roots.add(surroundings
                        .named(surroundings.variable("TF_DATA_DIR").orElse(".terraform"), "TF_DATA_DIR")
                        .resolve("providers"));
            }
            return roots.stream()
                    .map(root -> new Mirror(root.toAbsolutePath()))
                    .distinct()
                    .toList();
        }

        private Optional<Release> cached() throws FailureException, InterruptedException {
            return among(List.of(cache.downloads()), List.of(source));
        }

        /** The newest that fits, and of those the first. */
        private Optional<Release> among(List<Mirror> mirrors, List<Source> names)
                throws FailureException, InterruptedException {
            List<Mirror.Offer> offers = new ArrayList<>();
            for (Mirror mirror : mirrors) {
                for (Source name : names) {
                    try {
                        offers.addAll(mirror.offers(name));
                    } catch (IOException e) {
                        throw unusable(mirror.root(), Reasons.of(e));
                    }
                }
            }
            offers.sort(Comparator.comparing(Mirror.Offer::version, Version.ORDER.reversed()));
            for (Mirror.Offer offer : offers) {
                if (!wanted.versions().test(offer.version())) {
                    otherVersions.add(offer.version());
                    continue;
                }
                Optional<Release> release = open(offer);
                if (release.isPresent()) {
                    return release;
                }
            }
            return Optional.empty();
        }

        /** Empty if the lock file is for another build. */
        private Optional<Release> open(Mirror.Offer offer) throws FailureException, InterruptedException {
            try {
                String sum = offer.packed() ? hashes.ofFile(offer.path()) : null;
                Path directory = sum == null ? offer.path().toRealPath() : cache.unpacked(offer.path(), sum);
                if (!wanted.hashes().isEmpty()
                        && (sum == null || !wanted.hashes().contains("zh:" + sum))
                        && !wanted.hashes().contains(hashes.ofDirectory(directory))) {
                    otherBuilds.add(offer.path());
                    return Optional.empty();
                }
                Path program = programIn(directory)
                        .orElseThrow(() -> unusable(offer.path(), "It has no program named " + source.program()));
                if (!Files.isExecutable(program)) {
                    throw unusable(program, "It may not be executed");
                }
                return Optional.of(new Release(source, offer.version(), program, Hashes.identity(program)));
            } catch (IOException e) {
                throw unusable(offer.path(), Reasons.of(e));
            }
        }

        private Optional<Path> programIn(Path directory) throws IOException {
            try (Stream<Path> files = Files.list(directory)) {
                return files.filter(
                                file -> directory.relativize(file).toString().matches(source.program() + "([_.].*)?"))
                        .filter(Files::isRegularFile)
                        .min(Comparator.naturalOrder());
            }
        }

        private Release download() throws FailureException, InterruptedException {
            try {
                Registry registry = Registry.discover(policy.registryOf(source), source, surroundings);
                Version version = registry.newest(wanted.versions());
                // The cache has it, and it is another build than the lock file's.
                if (!otherBuilds.contains(cache.downloads().archive(source, version))) {
                    notice.accept("Downloading the plugin " + source + " " + version + ".");
                    Path file = cache.newFile();
                    try {
                        registry.download(version, file);
                        Optional<Release> release = open(cache.keep(file, source, version));
                        if (release.isPresent()) {
                            return release.get();
                        }
                    } finally {
                        Files.deleteIfExists(file);
                    }
                }
                throw refusal(MISSING, "");
            } catch (IOException e) {
                throw refusal("plugin_download", "It could not be downloaded: " + Reasons.of(e) + ".");
            }
        }

        private FailureException refusal(String code, String download) {
            if (!otherBuilds.isEmpty()) {
                return new FailureException(
                        "plugin_hash",
                        ("The plugin " + wanted.wording() + " in " + joined(otherBuilds) + " has none of the hashes in"
                                        + " .terraform.lock.hcl, so it was not run. If you trust it, add its hash with"
                                        + " tofu providers lock or terraform providers lock, for the platform "
                                        + Platform.NAME + ". " + download)
                                .strip());
            }
            return new FailureException(
                    code,
                    "The plugin " + wanted.wording() + " is not installed"
                            + (otherVersions.isEmpty() ? "" : ", only " + joined(otherVersions)) + ". " + download
                            + " To supply it, "
                            + (surroundings.callers() ? "run tofu init or terraform init in this directory, or " : "")
                            + "put it in a directory of " + (surroundings.callers() ? "" : "the executors' ")
                            + "SLIPWAY_PLUGIN_DIR, as " + source.address() + "/VERSION/" + Platform.NAME + "/"
                            + source.program() + ". tofu providers mirror makes such a directory too.");
        }

        private FailureException unusable(Path path, String reason) {
            return new FailureException(
                    MISSING, "The plugin " + source + " cannot be taken from " + path + ": " + reason + ".");
        }
    }

    private static List<String> split(String directories) {
        return Stream.of(directories.split(":", -1))
                .filter(directory -> !directory.isEmpty())
                .toList();
    }

    private static String joined(Set<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
