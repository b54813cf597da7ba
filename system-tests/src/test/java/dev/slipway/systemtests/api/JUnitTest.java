package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

/** The report of a run on real hosts. */
@SystemTest
final class JUnitTest {
    @Test
    void eachHostIsACaseWhateverItPrints(Lab lab, LocalInstance server) throws Exception {
        List<Host> hosts = lab.hosts(2);
        Stack stack = lab.stack(server, "greeting").on(hosts).write("main.tf", """
                resource "terraform_data" "job" {
                  for_each = var.hosts
                  connection {
                    host        = each.value.address
                    port        = each.value.port
                    user        = each.value.user
                    private_key = file(each.value.key_path)
                    agent       = false
                  }
                  provisioner "remote-exec" { inline = ["cat '${each.value.directory}/bytes'"] }
                  provisioner "remote-exec" { inline = ["echo '<a> ]]> &'; test ${each.key} = host-000"] }
                }
                """);
        byte[] bytes = new byte[256];
        for (int value = 0; value < bytes.length; value++) {
            bytes[value] = (byte) value;
        }
        for (Host host : hosts) {
            Files.write(Path.of(host.variables().directory(), "bytes"), bytes);
        }

        stack.apply("-junit", "reports/run.xml").exited(1);

        Document report = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(stack.directory().resolve("reports/run.xml").toFile());
        assertThat(text(report, "concat(count(//testcase), //testsuite/@tests, //testsuite/@failures)"))
                .isEqualTo("221");
        assertThat(text(report, "//testcase[not(failure)]/@name"))
                .isEqualTo(hosts.getFirst().address());
        assertThat(text(report, "//testcase[not(failure)]/system-out")).contains("0123456789:;<=>?@ABC", "<a> ]]> &");
        assertThat(text(report, "//testcase[failure]/@name"))
                .isEqualTo(hosts.getLast().address());
        assertThat(text(report, "//failure/@message")).contains(stack.placeOf("test ${each.key}"), "exit status 1");
    }

    private static String text(Document report, String path) throws Exception {
        return XPathFactory.newDefaultInstance().newXPath().evaluate(path, report);
    }
}
