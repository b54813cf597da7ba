package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Release;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a user is told about a bad configuration, and about a script that fails. */
@SystemTest
final class FailureTest {
    @Test
    void aFailedScriptIsReportedAndOnlyItsHostIsTriedAgain(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(2);
        Host healthy = hosts.get(0);
        Host broken = hosts.get(1);
        healthy.create("repaired");
        Stack stack = lab.stack(server, "failing").on(hosts);

        String report = stack.apply().exited(1).err();

        assertThat(report.substring(report.lastIndexOf("Error:")))
                .contains(broken.address(), "host-001", stack.placeOf("provisioner"), "5000", "the disk is full")
                .containsPattern("exit status: +7");
        assertThat(healthy.ledger()).containsExactly("tried");
        assertThat(broken.ledger()).containsExactly("tried");

        broken.create("repaired");
        assertThat(stack.apply().succeeded().out()).contains("tainted");
        assertThat(healthy.ledger()).containsExactly("tried", "announced");
        assertThat(broken.ledger()).containsExactly("tried", "tried", "announced");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("a syntax error", "locals {\n  size = 1 +\n}\n", 2, "expression"),
                Arguments.of(
                        "an unknown reference", "output \"n\" {\n  value = var.hots\n}\n", 2, "Did you mean \"hosts\""),
                Arguments.of(
                        "an unknown argument",
                        "resource \"terraform_data\" \"a\" {\n  inptu = 1\n}\n",
                        2,
                        "Did you mean \"input\""),
                Arguments.of("a cycle", "locals {\n  a = local.b\n  b = local.a\n}\n", 2, "local.b"),
                Arguments.of("a missing variable", "variable \"region\" {}\n", 1, "-var"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsReportedBeforeAnythingRuns(
            String name, String source, int line, String advice, Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(1);
        Stack stack = lab.stack(server, "greeting").on(hosts).write("mistake.tf", source);

        assertThat(stack.apply().exited(1).err())
                .containsPattern("mistake\\.tf(:| line )" + line)
                .contains(advice);

        assertThat(hosts.getFirst().ledger()).isEmpty();
    }

    @Test
    void validateAndVersionStartNoServer(Lab lab) throws IOException {
        LocalInstance unused = lab.closeLater(new LocalInstance("unused"));
        Stack stack = lab.stack(unused, "fleet");

        stack.cli().run("validate").succeeded();
        assertThat(stack.cli().run("version").succeeded().out()).contains(Release.version());

        assertThat(unused.home()).doesNotExist();
    }
}
