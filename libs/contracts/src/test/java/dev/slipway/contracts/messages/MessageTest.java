package dev.slipway.contracts.messages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.work.Report;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessageTest {
    @Test
    void unreadableRecordsAreSkippedAndNewFieldsIgnored() {
        List<String> records = Arrays.asList(
                null,
                "",
                "null",
                "[",
                "{}",
                "{\"version\":1}",
                "{\"version\":2,\"stack\":\"newer\"}",
                "{\"version\":1,\"stack\":\"a\",\"added\":true}");
        assertThat(Message.parseAll(records, StackChanged.class)).containsExactly(StackChanged.of("a"));
    }

    @Test
    void aBatchOfAnEarlierReleaseHasNoRun() {
        assertThat(Message.parseAll(
                        List.of("{\"version\":1,\"batch\":\"b\",\"pool\":\"p\",\"route\":\"r\"}"), BatchReady.class))
                .containsExactly(BatchReady.of("b", "p", "r", ""));
    }

    @Test
    void reportsAreUnreadableAndCannotBeRenumbered() {
        Sealer sealer = new Sealer(new byte[32]);
        List<Report> reports = List.of(new Report.Printed("step", "private words", 13));
        SealedReports message = SealedReports.seal("batch", 1, 5, reports, sealer);

        assertThat(new String(Base64.getDecoder().decode(message.sealed()), UTF_8))
                .doesNotContain("private");
        assertThat(Json.read(Json.text(message), SealedReports.class).open(sealer))
                .contains(reports);
        assertThat(new SealedReports(1, "batch", 1, 6, message.sealed()).open(sealer))
                .isEmpty();
    }
}
