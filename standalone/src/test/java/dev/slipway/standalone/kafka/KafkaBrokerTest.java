package dev.slipway.standalone.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class KafkaBrokerTest {
    @Test
    void itNeedsItsPasswordAndStartsEmptyEachTime(@TempDir Path home) throws Exception {
        try (KafkaBroker broker = new KafkaBroker(home.resolve("kafka"))) {
            broker.start();
            broker.createTopics(List.of("first"));

            assertThatThrownBy(() -> topics(broker, "wrong")).hasCauseInstanceOf(SaslAuthenticationException.class);

            broker.close();
            broker.start();
            assertThat(topics(broker, broker.password())).isEmpty();
        }
    }

    private static Set<String> topics(KafkaBroker broker, String password)
            throws ExecutionException, InterruptedException {
        Map<String, Object> settings = new HashMap<>();
        broker.clientSettings()
                .forEach((name, value) -> settings.put(name, value.replace(broker.password(), password)));
        try (Admin admin = Admin.create(settings)) {
            return admin.listTopics().names().get();
        }
    }
}
