package dev.slipway.configuration.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceAddressTest {
    private static final ResourceAddress RESOURCE = new ResourceAddress("terraform_data", "web");

    @ParameterizedTest
    @ValueSource(strings = {"", "10.0.0.1", "a\"]b", "back\\slash", "line\nbreak", "${x}", "%{if}", "$${x}", "é😀"})
    void anyKeyIsReadBack(String key) {
        InstanceAddress address = RESOURCE.instance(InstanceKey.of(key));

        assertThat(InstanceAddress.parse(address.toString())).isEqualTo(address);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "web", "a.b.c", "a.b[x]", "a.b[-1]", "a.b[\"x]", "a.b[\"x\"][\"y\"]", "a.b[99999999999]"})
    void otherTextIsRefused(String text) {
        assertThatThrownBy(() -> InstanceAddress.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("is not an address");
    }

    @Test
    void numbersSortByValueAndBeforeNames() {
        assertThat(Stream.of("a.b[\"1\"]", "a.b[10]", "a.b", "a.b[9]")
                        .map(InstanceAddress::parse)
                        .sorted()
                        .map(InstanceAddress::toString))
                .containsExactly("a.b", "a.b[9]", "a.b[10]", "a.b[\"1\"]");
    }
}
