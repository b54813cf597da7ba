package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The example of a catalog-driven task, in each mode and with each driver. */
@SystemTest
final class TaskModesTest {

    private static final String WEB = "backend web\n  server web-1 127.0.0.1:8000\n";

    @Test
    void openTofuPlansAppliesAndFollowsTheCatalog(Lab lab, LocalInstance server) throws Exception {
        Sync sync = example(lab, server);
        Path settings = Files.writeString(
                sync.directory().resolve("tofurc"),
                "provider_installation {\n  filesystem_mirror {\n    path = " + Json.text(plugins()) + "\n  }\n}\n");
        Path programs = lab.directory();
        Files.createSymbolicLink(
                programs.resolve("terraform"),
                Path.of(Program.run("sh", "-c", "command -v tofu")
                        .succeeded()
                        .out()
                        .strip()));
        sync.with("TF_CLI_CONFIG_FILE", settings.toString()).with("PATH", programs + ":" + System.getenv("PATH"));

        assertThat(sync.run("-inspect").succeeded().out())
                .contains("module.backends.local_file.backend[\"web\"]", "1 to add");
        assertThat(sync.file("backends", "web.cfg")).doesNotExist();
        assertThat(sync.consul().keys("consul-terraform-sync/")).isEmpty();

        sync.run("-once").succeeded();
        assertThat(sync.read("backends", "web.cfg")).isEqualTo(WEB);
        assertThat(sync.consul().state("backends").path("resources")).hasSize(1);
        assertThat(sync.open("/v1/status/tasks")).isEmpty();

        sync.start();
        sync.awaitSuccess("backends", 2);
        sync.register("api", "api-1");
        sync.deregister("web-1");
        sync.awaitText("backends", "api.cfg", "server api-1");
        Patience.await("the last instance's file goes").until(() -> Files.notExists(sync.file("backends", "web.cfg")));

        assertThat(sync.open("/v1/status")).hasToString("""
        {"task_summary":{"status":{"successful":1,"errored":0,"critical":0,"unknown":0},"enabled":{"true":1,"false":0}}}""");
        assertThat(server.api().text(sync.events("backends").getFirst().logsUrl()))
                .contains("Apply complete!");
    }

    @Test
    void ourOwnEngineWritesTheSameFiles(Lab lab, LocalInstance server) throws Exception {
        Sync sync = example(lab, server);
        sync.configure(Files.readString(sync.directory().resolve("tasks.hcl"))
                .replace("driver \"terraform\"", "driver \"slipway\"")
                .replace("\"backends\"", "\"own\""));

        assertThat(sync.run("-inspect").succeeded().out()).contains("local_file.backend", "1 to add");
        assertThat(sync.file("own", "web.cfg")).doesNotExist();
        sync.run("-once").succeeded();

        assertThat(sync.read("own", "web.cfg")).isEqualTo(WEB);
    }

    @Test
    void aRegistrationProvisionsItsHostOverSsh(Lab lab, LocalInstance server) throws Exception {
        Host host = lab.hosts(1).getFirst();
        Sync sync = Sync.of(lab, server).provisioning("hosts", host);
        sync.start();
        sync.awaitSuccess("hosts", 1);

        sync.register("hosts", "host-1", host);

        sync.awaitSuccess("hosts", 2);
        assertThat(host.ledger()).containsExactly("host-1");
    }

    @Test
    void aMistakeIsFoundWithNoServerAndAFailureEndsOnce(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure("\nlog_levle = \"INFO\"\n");
        assertThat(sync.run("-once").exited(15).err())
                .containsPattern("tasks.hcl.{1,6}2")
                .contains("log_level");

        sync.configure(Sync.UNBUFFERED + Sync.task("doomed", "ledger"));
        Files.createFile(sync.file("doomed", "broken"));
        assertThat(sync.run("-once").exited(11).printed()).contains("doomed");
    }

    private static Sync example(Lab lab, Server server) throws Exception {
        Sync sync = Sync.of(lab, server);
        sync.copy(Build.ROOT.resolve("examples/catalog-sync"));
        sync.register("web", "web-1");
        sync.register("other", "other-1");
        return sync;
    }

    private static String plugins() {
        String directory = System.getenv("TOFU_PLUGIN_DIR");
        assumeTrue(directory != null, "TOFU_PLUGIN_DIR is not set");
        return directory;
    }
}
