package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Provider plugins on a cluster's executors. */
@SystemTest
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class PluginClusterTest {
    @Test
    void aPluginThatTheOperatorHasNotAllowedIsRefusedAtPlanTime(Lab lab, Cluster cluster) throws IOException {
        Stack stack = lab.stack(cluster).write("main.tf", "resource \"random_pet\" \"a\" {}\n");

        assertThat(stack.cli().run("plan").exited(1).err()).contains("main.tf", "SLIPWAY_PLUGIN_ALLOW");
    }

    @Test
    @Tag("slow")
    void aCreateThatIsLostWithItsExecutorIsNotSentAgain(Lab lab, Cluster cluster) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer silentCloud = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        silentCloud.createContext("/", unanswered -> requests.incrementAndGet());
        silentCloud.start();
        lab.closeLater(() -> silentCloud.stop(0));
        Map<String, String> settings = Map.of(
                "slipway.executor.pool", "plugins",
                "slipway.plugin.allow", "hashicorp/aws",
                "slipway.plugin.dir", System.getenv("TOFU_PLUGIN_DIR"));
        Service first = cluster.executor().replica(settings);
        lab.closeLater(first::kill);
        Stack stack = lab.stack(cluster).write("main.tf", """
                provider "aws" {
                  region                      = "us-east-1"
                  access_key                  = "test"
                  secret_key                  = "test"
                  skip_credentials_validation = true
                  skip_requesting_account_id  = true
                  skip_metadata_api_check     = true
                  endpoints {
                    ec2 = "%1$s"
                    iam = "%1$s"
                    sts = "%1$s"
                  }
                }

                resource "aws_vpc" "main" {
                  cidr_block = "127.9.0.0/16"
                }
                """.formatted(
                        "http://127.0.0.1:" + silentCloud.getAddress().getPort()));
        Program apply = lab.closeLater(stack.cli().start("apply", "-auto-approve", "-pool=plugins"));
        Patience.await("the create reaches the cloud").until(() -> requests.get() > 0);
        List<ProcessHandle> plugins = first.children();
        assertThat(plugins).isNotEmpty();

        first.kill();
        Patience.await("the plugin ends").until(() -> plugins.stream().noneMatch(Processes::runs));
        lab.closeLater(cluster.executor().replica(settings)::kill);

        assertThat(apply.await().exited(1).err()).contains("import {", "to = aws_vpc.main");
        assertThat(cluster.api().steps(stack.lastRun().id()))
                .extracting(StepView::status, step -> step.error().code())
                .containsExactly(tuple(StepStatus.INTERRUPTED, "create_lost"));
        assertThat(requests).hasValue(1);
    }
}
