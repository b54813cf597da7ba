package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.provisioners.Connection;
import org.junit.jupiter.api.Test;

/** The defaults of a connection's bastion and proxy. */
class HopsTest {
    private static Connection connection(String... arguments) {
        String source = """
                resource "terraform_data" "a" {
                  connection {
                    host        = "a.invalid"
                    port        = 2222
                    user        = "ann"
                    password    = "password"
                    private_key = "key"
                    certificate = "certificate"
                    host_key    = "host key"
                    %s
                  }
                  provisioner "remote-exec" { inline = ["true"] }
                }
                """.formatted(String.join("\n", arguments));
        return Walk.of(source, Walk.APPLYING).provisioners.getFirst().connection();
    }

    @Test
    void aBastionTakesTheTargetsValuesButNotItsHostKey() {
        assertThat(connection("bastion_host = \"[fd00::1]\"").bastion())
                .extracting("host", "port", "user", "password", "privateKey", "certificate", "hostKey")
                .containsExactly("fd00::1", 2222, "ann", "password", "key", "certificate", null);
    }

    @Test
    void aBastionsOwnValuesComeFirstAndItsOwnKeyTakesNoOtherCertificate() {
        Connection connection = connection(
                "bastion_host = \"fd00::1\"",
                "bastion_port = 22",
                "bastion_user = \"jump\"",
                "bastion_password = \"other password\"",
                "bastion_private_key = \"other key\"",
                "bastion_host_key = \"other host key\"");

        assertThat(connection.bastion())
                .extracting("host", "port", "user", "password", "privateKey", "certificate", "hostKey")
                .containsExactly("fd00::1", 22, "jump", "other password", "other key", null, "other host key");
        assertThat(connection.credentials()).contains("other password", "other key");
    }

    @Test
    void anEmptyOrNullHostTurnsAHopOff() {
        Connection connection =
                connection("bastion_host = \"\"", "bastion_user = \"jump\"", "proxy_host = null", "proxy_port = 0");

        assertThat(connection.bastion()).isNull();
        assertThat(connection.proxy()).isNull();
    }

    @Test
    void aProxysPortFollowsItsScheme() {
        assertThat(connection("proxy_host = \"[::1]\"").proxy())
                .isEqualTo(new Connection.Proxy(false, "::1", 80, null, null));
        assertThat(connection("proxy_host = \"p.invalid\"", "proxy_scheme = \"https\"", "proxy_user_name = \"bo\"")
                        .proxy())
                .isEqualTo(new Connection.Proxy(true, "p.invalid", 443, "bo", null));
    }
}
