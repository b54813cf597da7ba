package dev.slipway.executor.vsphere;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.vsphere.lab.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A simulator of a test's own, and a rig that is logged in to it. */
abstract class Bench {
    static final String MACHINE = "vsphere_virtual_machine";
    static final String CLONE = "CloneVM_Task";
    static final String RECONFIGURE = "ReconfigVM_Task";
    static final String CUSTOMISE = "CustomizeVM_Task";
    static final String NO_WAIT = "wait_for_guest_net_timeout = 0\n";
    static final String LINUX = """
            customize {
              linux_options {
                host_name = "web"
                domain    = "example.test"
              }
              network_interface {
                ipv4_address = "192.0.2.10"
                ipv4_netmask = 24
              }
              ipv4_gateway = "192.0.2.1"
            }
            """;

    /** Every simulator numbers its objects alike, and derives the same UUIDs. */
    private static final Map<String, String> IDS = new ConcurrentHashMap<>();

    @TempDir
    Path directory;

    Simulator vcenter;
    CloudRig rig;

    @BeforeEach
    void start() throws IOException {
        assumeTrue(Simulator.isInstalled(), "./dev test builds the vCenter simulator");
        vcenter = new Simulator(directory);
        rig = new CloudRig(directory, vcenter.environment());
    }

    @AfterEach
    void stop() {
        if (vcenter != null) {
            rig.close();
            vcenter.close();
        }
    }

    String id(String kind, String name) {
        return IDS.computeIfAbsent(
                kind + " " + name,
                key -> rig.data("vsphere_" + kind, "name = \"" + name + "\"").string("id"));
    }

    String adapter(String network, String more) {
        return "network_interface {\nnetwork_id = \"" + id("network", network) + "\"\n" + more + "\n}\n";
    }

    static String disk(String label, int unit, int size, String more) {
        return "disk {\nlabel = \"%s\"\nunit_number = %d\nsize = %d\n%s\n}\n".formatted(label, unit, size, more);
    }

    String placed(String name) {
        return "name = \"" + name + "\"\nresource_pool_id = \"" + id("resource_pool", "DC0_C0/Resources") + "\"\n";
    }

    String cloneOf(String template, String more) {
        return "clone {\ntemplate_uuid = \"" + id("virtual_machine", template) + "\"\n" + more + "\n}\n";
    }

    /** A clone of debian, with one adapter. */
    String machine(String name, String clone, String more) {
        return placed(name) + adapter("VM Network", "") + cloneOf("debian", clone) + more;
    }

    static Attributes attributes(ResourceObject object) {
        return CloudRig.attributes(MACHINE, object);
    }

    static String failure(StepResult result) {
        assertThat(result.status())
                .as("the step, whose error is %s", result.error())
                .isEqualTo(StepStatus.FAILED);
        return result.error().message();
    }

    static ResourceObject success(StepResult result) {
        assertThat(result.status())
                .as("the step, whose error is %s", result.error())
                .isEqualTo(StepStatus.SUCCEEDED);
        return result.object();
    }

    static StepResult outcome(TestBatch batch) {
        await("the step ends", () -> !batch.results().isEmpty());
        return batch.results().getFirst();
    }

    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .atMost(Duration.ofMinutes(3))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .until(condition);
    }

    /** Returns once the provider has made so many more requests that hold this text. */
    void awaitMore(int count, String method, String text) {
        long before = count(method, text);
        await(count + " more of " + method + " " + text, () -> count(method, text) >= before + count);
    }

    long count(String method, String text) {
        return vcenter.requests(method).stream()
                .filter(request -> request.contains(text))
                .count();
    }
}
