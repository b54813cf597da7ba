package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.executor.aws.Tags;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import dev.slipway.systemtests.harness.Tofu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import software.amazon.awssdk.services.ec2.model.Filter;

/** With the same aws, random and tls plugins and an account each, Slipway and OpenTofu plan the same actions. */
@SystemTest
@Tag("slow")
@EnabledIfEnvironmentVariable(named = Tofu.PLUGINS, matches = ".+")
final class PluginComparisonTest {
    private AwsProxy ours;
    private Stack stack;
    private Tofu tofu;

    @Test
    void forCreateUpdateReplaceDriftAndDestroy(Lab lab, LocalInstance server) throws IOException {
        ours = lab.closeLater(new AwsProxy());
        AwsProxy theirs = lab.closeLater(new AwsProxy());
        stack = lab.stack(server, "plugin-changes");
        Files.delete(stack.directory().resolve("hosts.tf"));
        Path directory = lab.directory();
        Files.copy(stack.directory().resolve("main.tf"), directory.resolve("main.tf"));
        tofu = Tofu.init(directory, theirs.environment());

        assertThat(agreed().values()).hasSize(9).containsOnly("create");
        assertThat(agreed("-var=team=blue"))
                .isEqualTo(Map.of(
                        "aws_vpc.site", "update", "aws_route_table.site", "update", "aws_iam_role.web", "update"));
        String[] replacing = {"-var=team=blue", "-var=subnet=192.0.2.128/25", "-var=algorithm=RSA"};
        assertThat(agreed(replacing))
                .containsEntry("aws_subnet.site", "replace")
                .containsEntry("aws_iam_role.web", "replace")
                .containsEntry("aws_key_pair.login", "replace");
        List.of(ours, theirs).forEach(PluginComparisonTest::meddle);
        assertThat(agreed(replacing)).isEqualTo(Map.of("aws_vpc.site", "update", "aws_key_pair.login", "create"));
        assertThat(plan().drift())
                .extracting(drift -> drift.address() + " " + drift.action().wireName())
                .contains("aws_vpc.site update", "aws_key_pair.login delete");
        assertThat(agreed("-destroy").values()).hasSize(9).containsOnly("delete");
    }

    private static void meddle(AwsProxy aws) {
        Filter tagged = Filter.builder().name("tag:Team").values("blue").build();
        String vpc = aws.ec2()
                .describeVpcs(request -> request.filters(tagged))
                .vpcs()
                .getFirst()
                .vpcId();
        aws.ec2().createTags(request -> request.resources(vpc).tags(Tags.of(Map.of("Team", "green"))));
        aws.ec2().deleteKeyPair(request -> request.keyName("login"));
    }

    /** Has both apply, and gives the action by address. */
    private Map<String, String> agreed(String... flags) throws IOException {
        stack.cli()
                .with(ours.environment())
                .run(Stream.concat(Stream.of("apply", "-auto-approve"), Stream.of(flags))
                        .toArray(String[]::new))
                .succeeded();
        Map<String, String> actions = plan().resources().stream()
                .collect(Collectors.toMap(
                        PlanView.ResourceChange::address,
                        change -> change.action().wireName()));

        Map<String, String> expected = new TreeMap<>();
        tofu.run(Stream.concat(Stream.of("apply", "-auto-approve", "-json"), Stream.of(flags))
                        .toArray(String[]::new))
                .succeeded()
                .out()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .filter(event -> event.path("type").asText().equals("planned_change"))
                .map(event -> event.get("change"))
                .forEach(change -> expected.put(
                        change.get("resource").get("addr").asText(),
                        change.get("action").asText()));
        assertThat(actions).isEqualTo(expected);
        return actions;
    }

    private PlanView plan() throws IOException {
        return Json.read(stack.server().api().text("/v1/runs/" + stack.lastRun().id() + "/plan"), PlanView.class);
    }
}
