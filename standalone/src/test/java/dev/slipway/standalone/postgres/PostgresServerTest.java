package dev.slipway.standalone.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PostgresServerTest {
    @TempDir
    private Path home;

    @Test
    void itStartsAfterAnUnfinishedFirstTryAndNeedsItsPassword() throws Exception {
        Path draft = Files.createDirectories(home.resolve("postgresql.draft-1/data"));

        try (PostgresServer server = new PostgresServer(home.resolve("postgresql"), System.getenv())) {
            server.start();

            assertThat(draft).doesNotExist();
            String url = "jdbc:" + server.url();
            try (Connection connection = DriverManager.getConnection(url, server.user(), server.password())) {
                assertThat(connection.getCatalog()).isEqualTo("slipway");
            }
            assertThatThrownBy(() -> DriverManager.getConnection(url, server.user(), "wrong")
                            .close())
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("password authentication failed");
        }
        assertThat(PostgresServer.endLeftover(home.resolve("postgresql"))).isFalse();
    }

    @Test
    void dataOfAnotherVersionIsRefusedByName() throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("data")).resolve("PG_VERSION"), "99\n");

        assertThatThrownBy(() -> new PostgresServer(home, System.getenv()).close())
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("made by PostgreSQL 99", "pg_upgrade");
    }

    @Test
    void aNamedDirectoryWithoutTheProgramsIsRefused() {
        assertThatThrownBy(() -> new PostgresServer(home, Map.of("SLIPWAY_POSTGRES_BIN", home.toString())).close())
                .isInstanceOf(StartException.class)
                .hasMessageContaining("SLIPWAY_POSTGRES_BIN is " + home);
    }
}
