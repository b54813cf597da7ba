package dev.slipway.gateway.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.gateway.reports.Case.Verdict;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

final class ReportTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @Test
    void aHostHasTheVerdictOfItsWorstStep() {
        List<StepView> steps = List.of(
                step("a.one", null, StepStatus.SUCCEEDED),
                step("a.one", "good", StepStatus.SUCCEEDED),
                step("b.one", "good", StepStatus.SUCCEEDED),
                step("a.two", "bad", StepStatus.FAILED),
                step("b.two", "bad", StepStatus.SKIPPED),
                step("a.three", null, StepStatus.FAILED),
                step("a.three", "never made", StepStatus.SKIPPED),
                step("a.four", "lost", StepStatus.INTERRUPTED),
                step("a.five", "left", StepStatus.SKIPPED),
                step("dns.good", null, StepStatus.SUCCEEDED),
                step("dns.bad", null, StepStatus.FAILED));

        List<Case> cases = new Cases(run(RunStatus.FAILED, null), steps).all();

        assertThat(cases)
                .extracting(Case::name, Case::verdict)
                .containsExactly(
                        tuple("good", Verdict.PASSED),
                        tuple("bad", Verdict.FAILURE),
                        tuple("never made", Verdict.FAILURE),
                        tuple("lost", Verdict.ERROR),
                        tuple("left", Verdict.SKIPPED),
                        tuple("dns.bad", Verdict.FAILURE));
        assertThat(cases.getFirst().time()).hasSeconds(3);
    }

    @Test
    void aReportIsNeverEmptyAndNeverGreenForARunThatDidNotSucceed() {
        ApiError error = new ApiError(
                "Bad.", "invalid_configuration", List.of(new Problem("error", "Oops", "why", "main.tf", 3, 1, 3, 2)));
        List<StepView> fine = List.of(step("a.one", "good", StepStatus.SUCCEEDED));

        assertThat(new Cases(run(RunStatus.SUCCEEDED, null), List.of()).all())
                .extracting(Case::name, Case::verdict)
                .containsExactly(tuple("run", Verdict.PASSED));
        assertThat(new Cases(run(RunStatus.SUCCEEDED, null), fine).all()).hasSize(1);
        assertThat(new Cases(run(RunStatus.CANCELLED, null), fine)
                        .all()
                        .getLast()
                        .verdict())
                .isEqualTo(Verdict.ERROR);
        assertThat(new Cases(run(RunStatus.FAILED, error), fine).all().getLast().detail())
                .contains("Oops (main.tf:3): why");
    }

    @Test
    void anyTextMakesValidXmlOfBoundedSize() throws Exception {
        Random random = new Random(7);
        StringBuilder noise = new StringBuilder("\0\uffff\ud800<&\"]]>");
        random.ints(500, 0, 0x10000).forEach(unit -> noise.append((char) unit).append((char) (unit % 128)));
        RunView run = run(RunStatus.FAILED, ApiError.of("step_failed", noise.toString()));
        StepView step = step(noise.toString(), noise.toString(), StepStatus.FAILED);
        Cases cases = new Cases(run, List.of(step));
        for (int id = 1; id <= 100; id++) {
            cases.note(new RunEvent.Output(id, NOW, step.id(), step.address(), noise.toString()));
        }
        cases.note(new RunEvent.Output(101, NOW, step.id(), step.address(), " \u001b[1;31mred\u001b[0m 😀 <end>"));

        Document report = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(JUnitXml.of(run, cases.all()).getBytes(UTF_8)));

        assertThat(report.getElementsByTagName("system-out").item(0).getTextContent())
                .contains("earlier characters are only in the log")
                .endsWith(" red 😀 <end>")
                .hasSizeLessThan(Cases.MOST_OUTPUT + 100);
    }

    private static StepView step(String address, String host, StepStatus status) {
        return new StepView(
                address + host,
                address,
                "remote-exec",
                host,
                "main.tf",
                1,
                status,
                null,
                null,
                null,
                NOW,
                NOW.plusSeconds(1));
    }

    private static RunView run(RunStatus status, ApiError error) {
        return new RunView(
                "run-1",
                "web",
                Action.APPLY,
                RunOptions.Goal.CONVERGE,
                null,
                status,
                StepCounts.NONE,
                null,
                Map.of(),
                error,
                NOW,
                NOW,
                NOW,
                NOW,
                List.of());
    }
}
