package dev.slipway.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.OutputView;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutputReportTest {
    @Test
    void listsByNameWithTypesAndWithoutSecrets() {
        Map<String, OutputView> outputs = Map.of(
                "b", output(true, "\"string\"", "\"secret\""), "a", output(false, "[\"set\",\"string\"]", "[\"x\"]"));

        assertThat(OutputReport.list(outputs)).isEqualTo("a = toset([\n  \"x\",\n])\nb = <sensitive>\n");
    }

    @Test
    void rawGivesOnlyPrimitivesAndNoExponent() {
        assertThat(OutputReport.raw("o", output(false, "\"number\"", "1e21"))).isEqualTo("1000000000000000000000");
        assertThat(OutputReport.raw("o", output(true, "\"string\"", "\"a\\n\"")))
                .isEqualTo("a\n");
        assertThatThrownBy(() -> OutputReport.raw("o", output(false, "[\"list\",\"bool\"]", "[]")))
                .hasMessageContaining("Use -json");
    }

    @Test
    void jsonHasTheLayoutOfTerraform() {
        assertThat(JsonReport.indented(Map.of("o", output(false, "[\"list\",\"bool\"]", "[]"))))
                .isEqualTo("""
                {
                  "o": {
                    "sensitive": false,
                    "type": [
                      "list",
                      "bool"
                    ],
                    "value": []
                  }
                }
                """);
    }

    private static OutputView output(boolean sensitive, String type, String value) {
        return new OutputView(sensitive, Json.read(type, JsonNode.class), Json.read(value, JsonNode.class));
    }
}
