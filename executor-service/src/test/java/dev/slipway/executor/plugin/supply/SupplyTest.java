package dev.slipway.executor.plugin.supply;

import static dev.slipway.executor.plugin.supply.LoopbackRegistry.sum;
import static dev.slipway.executor.plugin.supply.LoopbackRegistry.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.slipway.contracts.work.Plugin;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.plugin.Tofu;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding plugins. The only host that is ever asked for stands for the registry on loopback. */
final class SupplyTest {
    private static final String SOURCE = "registry.terraform.io/acme/thing";

    @TempDir
    Path directory;

    private final Map<String, String> variables = new HashMap<>();
    private final List<String> notices = new ArrayList<>();
    private LoopbackRegistry registry;
    private Supply supply;
    private boolean callers = true;

    @BeforeEach
    void start() throws IOException {
        registry = new LoopbackRegistry();
        supply = supply(true, List.of());
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private Supply supply(boolean download, List<String> allowed) {
        return new Supply(new SupplyPolicy(
                directory.resolve("absent") + ":" + directory.resolve("mirror"),
                allowed,
                download,
                directory.resolve("cache"),
                SupplyPolicy.registriesIn(List.of("registry.terraform.io=" + registry.url()))));
    }

    private Release find(Plugin plugin) throws FailureException, InterruptedException {
        return supply.find(plugin, new Surroundings(variables, directory, directory, callers), notices::add);
    }

    private Release find(String constraints) throws FailureException, InterruptedException {
        return find(new Plugin(SOURCE, constraints, null, List.of()));
    }

    private FailureException refusal(Plugin plugin) {
        return catchThrowableOfType(FailureException.class, () -> find(plugin));
    }

    private FailureException refusal(String constraints) {
        return refusal(new Plugin(SOURCE, constraints, null, List.of()));
    }

    private static Plugin locked(List<String> hashes) {
        return new Plugin(SOURCE, "", "1.0.0", hashes);
    }

    private Path unpacked(String mirror, String source, String version) throws IOException {
        Path program = Files.createDirectories(
                        directory.resolve(mirror + "/" + source + "/" + version + "/" + Platform.NAME))
                .resolve("terraform-provider-thing_v" + version);
        Files.writeString(program, version);
        return Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"))
                .toRealPath();
    }

    private void packed(String version, byte[] archive) throws IOException {
        Files.write(
                Files.createDirectories(directory.resolve("mirror/" + SOURCE))
                        .resolve("terraform-provider-thing_" + version + "_" + Platform.NAME + ".zip"),
                archive);
    }

    private static byte[] archive(String content) throws IOException {
        return zip(Map.of("terraform-provider-thing_x5", content, "docs/LICENSE", "none"));
    }

    private List<Path> cached() throws IOException {
        try (Stream<Path> all = Files.walk(Files.createDirectories(directory.resolve("cache")))) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | 2.0.0
            ~> 1.2            | 1.10.0
            < 2, != 1.10.0    | 1.9.0
            3.0.0-beta1       | 3.0.0-beta1
            """)
    void theNewestVersionThatFitsIsTakenFromEitherLayoutAndEitherPublicHost(String constraints, String version)
            throws Exception {
        unpacked("mirror", SOURCE, "1.9.0");
        packed("1.10.0", archive("1.10.0"));
        unpacked("mirror", "registry.opentofu.org/acme/thing", "2.0.0");
        unpacked("mirror", SOURCE, "3.0.0-beta1");
        Files.createDirectories(directory.resolve("mirror/" + SOURCE + "/4.0.0/plan9_mips"));

        Release release = find(constraints);

        assertThat(release.title()).isEqualTo("acme/thing " + version);
        assertThat(release.program()).isExecutable().hasContent(version);
        assertThat(registry.requests).isEmpty();
    }

    @Test
    void onlyTheLocalServerLooksInTheCallersDirectories() throws Exception {
        Path initialised = unpacked(".terraform/providers", SOURCE, "1.0.0");
        assertThat(find("").program()).isEqualTo(initialised);

        Path own = unpacked("own", SOURCE, "1.0.0");
        variables.put("SLIPWAY_PLUGIN_DIR", "own");
        assertThat(find("").program()).isEqualTo(own);

        callers = false;
        supply = supply(false, List.of("acme/thing"));
        assertThat(refusal("").getMessage())
                .contains("the executors' SLIPWAY_PLUGIN_DIR")
                .doesNotContain("init");
    }

    @Test
    void aMissingPluginIsRefusedWithHowToSupplyIt() throws IOException {
        unpacked("mirror", SOURCE, "1.0.0");
        variables.put("SLIPWAY_PLUGIN_DOWNLOAD", "false");

        FailureException refusal = refusal(">= 2");

        assertThat(refusal.code()).isEqualTo("plugin_missing");
        assertThat(refusal.getMessage())
                .contains(
                        "acme/thing (>= 2) is not installed, only 1.0.0",
                        "Downloads are turned off",
                        "tofu init",
                        SOURCE + "/VERSION/" + Platform.NAME + "/terraform-provider-thing");
        assertThat(registry.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "acme/thing, true",
        "ACME/*, true",
        "*, true",
        "registry.opentofu.org/acme/thing, true",
        "thing, false",
        "acme/thin, false",
        "plugins.test/acme/*, false",
        "'', false"
    })
    void aClusterRunsOnlyWhatItsOperatorAllows(String entry, boolean allowed) throws Exception {
        Path program = unpacked("mirror", SOURCE, "1.0.0");
        callers = false;
        supply = supply(false, List.of(entry));

        if (allowed) {
            assertThat(find("").program()).isEqualTo(program);
        } else {
            assertThat(refusal("").getMessage()).contains("add acme/thing to slipway.plugin.allow");
        }
    }

    @Test
    void anEntryWithoutAHostAllowsNoOtherHost() {
        callers = false;
        supply = supply(false, List.of("*", "acme/thing"));

        assertThat(refusal(new Plugin("plugins.test/acme/thing", "", null, List.of()))
                        .code())
                .isEqualTo("plugin_not_allowed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../acme/thing", "plugins.test/../thing", "acme/thing", "plugins.test/acme/thing?x", ""})
    void aSourceThatIsNoAddressIsRefused(String source) {
        supply = supply(false, List.of());

        assertThat(refusal(new Plugin(source, "", null, List.of())).getMessage())
                .contains("is not a source address");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
    void theHashesOfOpenTofusLockFileHoldInBothLayoutsUntilAFileChanges() throws Exception {
        supply = supply(false, List.of());
        packed("1.0.0", archive("one"));
        Files.writeString(
                directory.resolve("main.tf"),
                "terraform {\n required_providers {\n thing = { source = \"" + SOURCE + "\" }\n}\n}\n");
        Tofu.run(directory, "init", "-plugin-dir=" + directory.resolve("mirror"));
        List<String> hashes = Pattern.compile("h1:[^\"]+")
                .matcher(Files.readString(directory.resolve(".terraform.lock.hcl")))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(hashes).hasSize(1);
        assertThat(find(locked(hashes)).program()).startsWith(directory.resolve("cache"));

        packed("1.0.0", archive("another"));
        Path initialised = directory.resolve(
                ".terraform/providers/" + SOURCE + "/1.0.0/" + Platform.NAME + "/terraform-provider-thing_x5");
        assertThat(refusal(locked(hashes)).getMessage()).contains("may not be executed");
        Files.setPosixFilePermissions(initialised, PosixFilePermissions.fromString("rwx------"));
        assertThat(find(locked(hashes)).program()).isEqualTo(initialised.toRealPath());

        Files.writeString(initialised, "changed");
        assertThat(refusal(locked(hashes)).code()).isEqualTo("plugin_hash");
    }

    @Test
    void anArchiveThatLeadsOutOfItsDirectoryIsRefused() throws IOException {
        packed("1.0.0", zip(Map.of("../escaped", "x")));

        assertThat(refusal("").getMessage()).contains("leads out of the archive");
        assertThat(cached()).isEmpty();
    }

    @Test
    void theNewestUsableReleaseIsDownloadedOnce() throws Exception {
        registry.publish("1.0.0", archive("1.0.0"));
        registry.publish("1.1.0", archive("1.1.0"));
        registry.list("1.2.0", "7.0", Platform.OS);
        registry.list("1.3.0", "6.0", "plan9");
        registry.list("2.0.0", "6.0", Platform.OS);
        registry.documents.put("/moved.zip", registry.documents.get("/1.1.0.zip"));
        registry.redirects.put("/1.1.0.zip", "moved.zip");
        variables.put("TF_TOKEN_registry_terraform_io", "open-sesame");

        Callable<Release> search = () -> find("~> 1.0");
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Release> found : threads.invokeAll(List.of(search, search, search))) {
                assertThat(found.get().program()).isExecutable().hasContent("1.1.0");
            }
        }

        assertThat(registry.requests).containsOnlyOnce("/moved.zip Bearer open-sesame");
        assertThat(notices).containsExactly("Downloading the plugin acme/thing 1.1.0.");
        supply = supply(false, List.of());
        assertThat(find("").title()).isEqualTo("acme/thing 1.1.0");
    }

    @Test
    void aDownloadIsHeldToTheLockFileAndTakesThePlaceOfAnotherBuild() throws Exception {
        byte[] archive = archive("published");
        registry.publish("1.0.0", archive);
        unpacked("mirror", SOURCE, "1.0.0");

        assertThat(refusal(locked(List.of("zh:" + "0".repeat(64)))).code()).isEqualTo("plugin_hash");
        assertThat(find(locked(List.of("h1:other", "zh:" + sum(archive)))).program())
                .hasContent("published");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            archive       | does not have the checksum that was signed
            archive, sum  | checksum is not among the signed ones
            archive, sums | not signed by any of the provider's keys
            stranger      | not signed by any of the provider's keys
            garbage       | not signed by any of the provider's keys
            no key        | has no key to check its signature with
            no provider   | has no such provider
            no JSON       | something else in place of JSON
            loop          | redirects without end
            """)
    void aReleaseThatIsNotRightLeavesNothingInTheCache(String fault, String message) throws Exception {
        byte[] good = archive("good");
        byte[] bad = archive("bad");
        String release = LoopbackRegistry.releaseOf("1.0.0");
        registry.publish("1.0.0", good);
        if (fault.startsWith("archive")) {
            registry.documents.put("/1.0.0.zip", bad);
        }
        switch (fault) {
            case "archive, sum" -> registry.edit(release, sum(good), sum(bad));
            case "archive, sums" -> {
                registry.edit(release, sum(good), sum(bad));
                registry.edit("/1.0.0.sums", sum(good), sum(bad));
            }
            case "stranger" ->
                registry.documents.put(
                        "/1.0.0.sig",
                        LoopbackRegistry.sign(registry.documents.get("/1.0.0.sums"), LoopbackRegistry.newKey()));
            case "garbage" -> registry.documents.put("/1.0.0.sig", bad);
            case "no key" -> registry.edit(release, "gpg_public_keys", "others");
            case "no provider" -> registry.documents.remove("/v1/acme/thing/versions");
            case "no JSON" -> registry.edit(release, "{", "<");
            case "loop" -> registry.redirects.put("/1.0.0.zip", "/1.0.0.zip");
            default -> {}
        }

        FailureException refusal = refusal("");

        assertThat(refusal.code()).isEqualTo("plugin_download");
        assertThat(refusal.getMessage()).contains(message, "To supply it");
        assertThat(cached()).isEmpty();
    }

    @Test
    void aTokenThatNoHeaderCanHoldIsNotQuoted() {
        variables.put("TF_TOKEN_registry_terraform_io", "open\nsesame");

        assertThat(refusal("").getMessage()).contains("token").doesNotContain("sesame");
        assertThat(registry.requests).isEmpty();
    }

    @Test
    void anotherServerIsNotAskedWithoutTls() throws Exception {
        try (LoopbackRegistry other = new LoopbackRegistry()) {
            registry.publish("1.0.0", archive("good"));
            registry.redirects.put("/1.0.0.zip", other.url() + "/1.0.0.zip?signature=hidden");

            assertThat(refusal("").getMessage()).contains("is not an https URL").doesNotContain("hidden");
            assertThat(other.requests).isEmpty();
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SupplyPolicy.registriesIn(List.of("plugins.test=http://mirror.test")));
    }
}
