package dev.slipway.state.callbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.state.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here is dialled. */
final class DestinationsTest {
    private final Destinations allowed =
            new Destinations(List.of("CI.example", " https://*.hooks.example", "192.0.2.1:8080", "[2001:db8::1]:*"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://ci.example/a?b=c",
                "HTTP://Ci.Example",
                "https://ci.example:443/",
                "https://a.b.hooks.example/",
                "http://192.0.2.1:8080/",
                "http://[2001:db8::1]:9/"
            })
    void admits(String url) {
        assertThat(allowed.admit(url)).hasToString(url);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            422, https://ci.example:8443/
            422, https://ci.example:80/
            422, https://ci.example.other.example/
            422, https://other.example/ci.example
            422, https://other.example#@ci.example
            422, https://hooks.example/
            422, https://otherhooks.example/
            422, http://a.hooks.example/
            422, http://192.0.2.1/
            400, https://ci.example@other.example/
            400, https://user@ci.example/
            400, https://other.example\\.hooks.example/
            400, https://ci.example/a b
            400, https://ci.example/é
            400, http://[2001:db8::1]:99999/
            400, ftp://ci.example/
            400, ci.example
            400, https://
            """)
    void refuses(int status, String url) {
        assertThatThrownBy(() -> allowed.admit(url))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refusal -> assertThat(refusal.status()).isEqualTo(status));
    }

    @Test
    void withNoEntryNothingIsAllowed() {
        assertThatThrownBy(() -> new Destinations(List.of()).admit("https://ci.example/?token=hidden"))
                .hasMessageContaining("slipway.callbacks.hosts")
                .hasMessageNotContaining("hidden");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "https://ci.example/path", "ci.*", "ftp://ci.example"})
    void aMistakenEntryIsNamed(String entry) {
        assertThatThrownBy(() -> new Destinations(List.of(entry))).hasMessageContaining("\"" + entry + "\"");
    }
}
