package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.MemoryBlobs;
import dev.slipway.gateway.bundles.Bundles;
import dev.slipway.gateway.http.SizeLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreflightTest {
    private static final RunSettings.Limits LIMITS = new RunSettings.Limits(1 << 20, 200, 1000, 1000);
    private static final LocalWorkGate GATE = new LocalWorkGate(false, false);
    private static final String MAIN = "resource \"terraform_data\" \"a\" {}\n";

    private final MemoryBlobs blobs = new MemoryBlobs();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            terraform.tfstate                          | {"resources": [{"mode": "managed", "instances": [{}]}]}      | state push terraform.tfstate
            terraform.tfstate                          | {"modules": [{"resources": {"null_resource.a": {}}}]}        | state push terraform.tfstate
            terraform.tfstate                          | {"encrypted_data": "AAAA"}                                   | state push terraform.tfstate
            terraform.tfstate                          | {"version": 4, "resour                                       | state push terraform.tfstate
            terraform.tfstate.d/prod/terraform.tfstate | {"resources": [{"mode": "managed", "instances": [{}]}]}      | state push terraform.tfstate.d/prod/terraform.tfstate
            backend.tf                                 | `terraform {\\n backend "local" { path = "../a.tfstate" }\\n}` | state push -
            backend.tf.json                            | {"terraform": {"backend": {"s3": {}}}}                       | state push -
            backend.tf                                 | `terraform {\\n cloud {}\\n}`                                  | state push -
            """)
    void aSignOfTerraformsStateIsRefusedWithTheWayToAdoptIt(String file, String text, String advice) {
        Bundle bundle = store(Map.of("main.tf", MAIN, file, text.replace("\\n", "\n")));
        assertThatThrownBy(() -> preflight(new StoredFiles(bundle)).refuseOtherState(bundle, RunOptions.Goal.CONVERGE))
                .isInstanceOfSatisfying(RefusedException.class, refusal -> {
                    assertThat(refusal.error().code()).isEqualTo("state_elsewhere");
                    assertThat(refusal.error().diagnostics().getFirst().detail())
                            .contains(advice, "-fresh-state");
                });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"version\": 4, \"resources\": []}",
                "{\"resources\": [{\"mode\": \"data\", \"instances\": [{}]}, {\"mode\": \"managed\", \"instances\": []}]}",
                "{\"outputs\": {\"resources\": {\"value\": {\"resources\": [1]}}}, \"resources\": []}",
                "{\"modules\": [{\"resources\": {\"data.template_file.a\": {\"depends_on\": []}}}]}"
            })
    void aStateWithNothingToBuildAgainIsNoObstacle(String state) {
        Bundle bundle = store(Map.of("main.tf", MAIN, "terraform.tfstate", state));
        assertThatCode(() -> preflight(new StoredFiles(bundle)).refuseOtherState(bundle, RunOptions.Goal.CONVERGE))
                .doesNotThrowAnyException();
    }

    @Test
    void aDestroyIsStoppedOnlyByWhatItNeeds() {
        Preflight broken = preflight(new StoredFiles(store(Map.of("main.tf", """
                variable "needed" {}
                resource "terraform_data" "a" { input = file("deleted.txt") }
                """))));
        assertThatThrownBy(() -> broken.check(settings(RunOptions.Goal.CONVERGE), GATE))
                .isInstanceOf(RefusedException.class);
        assertThatCode(() -> broken.check(settings(RunOptions.Goal.DESTROY), GATE))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> preflight(new StoredFiles(store(Map.of("main.tf", "resource {"))))
                        .check(settings(RunOptions.Goal.DESTROY), GATE))
                .isInstanceOf(RefusedException.class);
    }

    @Test
    void aResumeGetsTheOutsideFilesThatItNamesAndWasNotSent() {
        String outside = Workspace.OUTSIDE + "/home/slipway/";
        Bundle earlier = store(Map.of(
                outside + "key", "old key", outside + "note", "old note", outside + "unused", "", "deleted.tf", ""));
        Bundle own = store(Map.of(
                outside + "note",
                "new note",
                "main.tf",
                "output \"o\" { value = [file(\"~/key\"), file(\"~/note\")] }"));
        InheritedFiles files = new InheritedFiles(own, earlier);

        preflight(files).check(settings(RunOptions.Goal.CONVERGE), GATE);

        StoredFiles whole = new StoredFiles(new Bundle(blobs, files.store().orElseThrow()));
        assertThat(whole.read(outside + "key")).asString(UTF_8).isEqualTo("old key");
        assertThat(whole.read(outside + "note")).asString(UTF_8).isEqualTo("new note");
        assertThat(whole.entry(outside + "unused")).isEmpty();
        assertThat(whole.entry("deleted.tf")).isEmpty();
    }

    private static Preflight preflight(FileTree files) {
        return new Preflight(files, Caller.ANONYMOUS, LIMITS);
    }

    private static RunSettings settings(RunOptions.Goal goal) {
        return new RunSettings(
                "",
                Map.of(),
                1,
                "default",
                Caller.ANONYMOUS,
                LIMITS,
                new RunOptions(goal, List.of(), List.of(), true, null));
    }

    private Bundle store(Map<String, String> files) {
        SizeLimit ample = new SizeLimit("It", 1 << 20, "bytes", "any");
        try {
            return new Bundle(blobs, new Bundles(blobs, ample, ample, ample).store(files));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
