package dev.slipway.gateway.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.MemoryBlobs;
import dev.slipway.gateway.bundles.Bundles;
import dev.slipway.gateway.http.SizeLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreflightTest {
    private static final RunSettings.Limits LIMITS = new RunSettings.Limits(1 << 20, 200, 1000, 1000);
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
            backend.tf                                 | `terraform {\\n cloud {}\\n}`                                  | state push -
            """)
    void aSignOfTerraformsStateIsRefusedWithTheWayToAdoptIt(String file, String text, String advice) {
        Preflight preflight = preflight(Map.of("main.tf", MAIN, file, text.replace("\\n", "\n")));
        assertThatThrownBy(() -> preflight.refuseOtherState(RunOptions.Goal.CONVERGE))
                .isInstanceOfSatisfying(RefusedException.class, refusal -> {
                    assertThat(refusal.error().code()).isEqualTo("state_elsewhere");
                    assertThat(refusal.error().diagnostics().getFirst().detail()).contains(advice, "-fresh-state");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {
        "",
        "{\"version\": 4, \"resources\": []}",
        "{\"resources\": [{\"mode\": \"data\", \"instances\": [{}]}, {\"mode\": \"managed\", \"instances\": []}]}",
        "{\"outputs\": {\"resources\": {\"value\": {\"resources\": [1]}}}, \"resources\": []}",
        "{\"modules\": [{\"resources\": {\"data.template_file.a\": {\"depends_on\": []}}}]}"
    })
    void aStateWithNothingToBuildAgainIsNoObstacle(String state) {
        Preflight preflight = preflight(Map.of("main.tf", MAIN, "terraform.tfstate", state));
        assertThatCode(() -> preflight.refuseOtherState(RunOptions.Goal.CONVERGE)).doesNotThrowAnyException();
    }

    private Preflight preflight(Map<String, String> files) {
        return new Preflight(blobs, store(files), Caller.ANONYMOUS, LIMITS);
    }

    private String store(Map<String, String> files) {
        SizeLimit ample = new SizeLimit("It", 1 << 20, "bytes", "any");
        try {
            return new Bundles(blobs, ample, ample, ample).store(files);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
