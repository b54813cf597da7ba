package dev.slipway.state.callers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.state.RefusedException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class CredentialsTest {
    private static final String A = "a".repeat(16);
    private static final String B = "b".repeat(16);
    private static final String BASE64 = "c".repeat(43) + "=";

    @Test
    void aServiceMayHaveTwoTokens() {
        Credentials credentials =
                of(Map.of(Credentials.GATEWAY, A + ", " + B + "\n", Credentials.POOLS, "edge=" + BASE64 + ","));

        assertThat(credentials.identify("Bearer " + A)).isEqualTo(Peer.GATEWAY);
        assertThat(credentials.identify("bearer " + B)).isEqualTo(Peer.GATEWAY);
        assertThat(credentials.identify("Bearer " + BASE64)).isEqualTo(Peer.executorOf("edge"));
        for (String header : new String[] {null, "", "Bearer ", A, "Bearer " + A + "," + B}) {
            assertThatThrownBy(() -> credentials.identify(header)).isInstanceOf(RefusedException.class);
        }
    }

    @Test
    void theSharedTokenAloneIsEnoughWhateverItsLength() {
        assertThat(of(Map.of(Credentials.SHARED, "short, odd")).identify("Bearer short, odd"))
                .isEqualTo(Peer.ANY);
    }

    @Test
    void aMistakeIsNamedWithoutItsToken() {
        Map.of(
                        Map.<String, String>of(), "No other service could call",
                        Map.of(Credentials.PLANNER, "changeme"), "fewer than 16",
                        Map.of(Credentials.POOLS, BASE64), "POOL=TOKEN",
                        Map.of(Credentials.POOLS, "a=" + A + ",b=" + A), "Give each its own",
                        Map.of(Credentials.SHARED, A, Credentials.GATEWAY, A), "Give each its own")
                .forEach((settings, cause) -> assertThatThrownBy(() -> of(settings))
                        .hasMessageContaining(cause)
                        .hasMessageNotContainingAny(A, "changeme", "ccc"));
    }

    private static Credentials of(Map<String, String> settings) {
        return new Credentials(name -> Optional.ofNullable(settings.get(name)));
    }
}
