package dev.slipway.configuration.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReferencePagesTest {
    @ParameterizedTest
    @EnumSource(names = {"AWS", "OPENSTACK", "VSPHERE"})
    void thePageIsWhatTheSchemaSays(BuiltInProvider provider) throws IOException {
        Path page = Path.of("../../docs/providers", provider.localName() + "-reference.md");
        if (Boolean.getBoolean("rewrite")) {
            Files.writeString(page, ReferencePage.of(provider));
        }

        assertThat(page).as("%s, which -Drewrite writes again", page).hasContent(ReferencePage.of(provider));
    }
}
