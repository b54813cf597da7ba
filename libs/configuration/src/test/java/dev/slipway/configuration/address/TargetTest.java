package dev.slipway.configuration.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a.b                 | a.b[3]                       | true
        a.b[2]              | a.b[3]                       | false
        a.b                 | data.a.b                     | false
        a.b                 | module.m.a.b                 | false
        resource.a.b        | a.b                          | true
        module.m            | module.m["x"].module.n.a.b   | true
        module.m["y"]       | module.m["x"].a.b            | false
        module.m.a.b        | module.m[0].a.b              | false
        module.m[0].module.n | module.m[0].module.n[1].a.b | true
        module.m.module.n   | module.m.a.b                 | false
        """)
    void aTargetHoldsWhatIsInsideIt(String target, String instance, boolean inside) {
        assertThat(Target.parse(target).contains(InstanceAddress.parse(instance)))
                .isEqualTo(inside);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "module",
                "data.a",
                "a.b.c",
                "a.b[0][1]",
                "a.b[1.5]",
                "a.b[x]",
                "a.b[*]",
                "module.m[0][1]"
            })
    void otherTextIsRefused(String text) {
        assertThatThrownBy(() -> Target.parse(text)).hasMessageContaining("is not an address");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "module.m[0].data.a.b",
                "a.b[\"x (deposed object 1)\"]",
                "module.m.a.b[1] (deposed object 00ff00ff)"
            })
    void anObjectsAddressReadsBack(String text) {
        assertThat(ObjectAddress.parse(text)).hasToString(text);
    }
}
