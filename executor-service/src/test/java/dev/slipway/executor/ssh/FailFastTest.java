package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code fail_fast = true}. A case in the data file marks the line that stops it, and ends with its output. */
@Execution(CONCURRENT)
class FailFastTest {
    @AutoClose
    private Rig rig;

    @ParameterizedTest
    @EnumSource(names = {"DASH", "BASH", "BUSYBOX"})
    void itStopsAtTheFailingCommandAndNamesIt(HostKind kind, @TempDir Path scratch) throws Exception {
        rig = new Rig(kind.options(scratch));
        rig.target.failFast = true;
        String cases =
                Programs.read(Path.of(getClass().getResource("/fail-fast.txt").toURI()));
        for (String each : cases.substring(4).split("\n=== ", -1)) {
            List<String> all = each.lines().toList();
            if (kind == HostKind.BUSYBOX && all.getFirst().equals("bash")) {
                continue;
            }
            List<String> lines = all.subList(1, all.size() - 1);
            String failing = lines.stream()
                    .filter(line -> line.endsWith("# stops"))
                    .findFirst()
                    .orElseThrow();
            RecordedStep run = new RecordedStep();
            StepResult result = rig.run(rig.target.inline(lines.toArray(String[]::new)), run);
            assertThat(run.printed().replace('\n', ' ').strip())
                    .as(all.getFirst())
                    .isEqualTo(all.getLast().substring(3).strip());
            assertEnded(
                    result,
                    StepStatus.FAILED,
                    "script_failed",
                    "line " + (lines.indexOf(failing) + 1) + ", `" + failing);
        }
        assertThat(rig.sh("set -x", "echo fine")).isEqualTo("+ echo fine\nfine\n");
        rig.batch().cleanUp();
        assertThat(rig.storedFiles()).isEmpty();
    }

    @Test
    void aFileRunsAsUnderSetE() throws Exception {
        rig = new Rig();
        rig.target.failFast = true;
        RecordedStep step = new BundleBuilder()
                .file("a.sh", "test -e /nonexistent && echo never\necho one\n")
                .file("b.sh", "#!/bin/sh\n\nsh -c 'exit 3' hunter2-secret\necho never\n")
                .step();
        assertEnded(
                rig.run(rig.target.scripts("a.sh", "b.sh"), step.withSecrets("hunter2-secret")),
                StepStatus.FAILED,
                "script_failed",
                "The script b.sh stopped at line 3, `sh -c 'exit 3' (sensitive value)`, which ended with exit status 3");
        assertThat(step.printed()).isEqualTo("one\n");
    }

    @Test
    void aScriptThatReadsItselfIsUnchangedAndStillStops() throws Exception {
        rig = new Rig();
        rig.target.failFast = true;
        RecordedStep step = new RecordedStep();
        assertThat(rig.run(rig.target.inline("#!/bin/sh -", "tail -n 2 \"$0\"", "false", "echo never"), step)
                        .exitStatus())
                .isEqualTo(1);
        assertThat(step.printed()).isEqualTo("false\necho never\n");
    }

    @Test
    void anotherLanguageIsLeftAloneWithANotice() throws Exception {
        rig = new Rig();
        rig.target.failFast = true;
        RecordedStep step = new RecordedStep();
        rig.run(rig.target.inline("#!/bin/cat", "text"), step);
        assertThat(step.printed()).isEqualTo("#!/bin/cat\ntext\n");
        assertThat(step.notices()).singleElement().asString().contains("not a sh script");
    }
}
