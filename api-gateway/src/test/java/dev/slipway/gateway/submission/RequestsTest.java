package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest {
    private static RunRequest read(String json) throws IOException {
        return new Requests(new SizeLimit("The request", 200, "bytes", "request-size"))
                .read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    @Test
    void numbersStayExactAndAByteOrderMarkIsSkipped() throws IOException {
        RunRequest request = read(
                "\uFEFF{\"action\": \"apply\", \"auto_approve\": true, \"variables\": {\"n\": 0.12345678901234567890123}}");
        assertThat(request.autoApprove()).isTrue();
        assertThat(Json.text(request.variables())).isEqualTo("{\"n\":0.12345678901234567890123}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                    | one JSON object
            null                                                  | one JSON object
            {}                                                    | needs an "action"
            {"action": "hunter2"}                                 | plan, apply or destroy
            {"action": 1}                                         | plan, apply or destroy
            {"action": "plan", "autoapprove": true}               | no field "autoapprove"
            {"action": "plan", "action": "destroy"}               | repeats a key
            {"action": "plan", "variables": {"a": hunter2}}       | line 1, column
            {"action": "plan", "variables": "hunter2"}            | "variables" has a value of the wrong type
            {"action": "plan", "files": {"main.tf": null}}        | must be a string
            {"action": "plan", "parallelism": 0}                  | from 1 to 100000
            {"action": "plan", "parallelism": 1.5}                | "parallelism" has a value of the wrong type
            {"action": "plan", "pool": "a b"}                     | A pool's name
            {"action": "plan", "caller": {}}                      | "caller" needs
            {"action": "plan"} {}                                 | one JSON object
            """)
    void aMistakeIsNamedAndNoValueQuoted(String json, String message) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aLongRequestIsRefusedByTheLimitsName() {
        assertThatThrownBy(() -> read(" ".repeat(201))).hasMessageContaining("slipway.limits.request-size");
    }
}
