package dev.slipway.configuration.modules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.diagnostic.SourceRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
    private static final SourceRange RANGE = SourceRange.startOf("main.tf");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~> 1.2           | 1.9.0      | true
            ~> 1.2           | 2.0.0      | false
            ~> 1.2.3         | 1.2.9      | true
            ~> 1.2.3         | 1.3.0      | false
            >= 1.2, != 1.10  | 1.9.0      | true
            >= 1.2, != 1.10  | 1.10.0     | false
            v1.2             | 1.2.0      | true
            < 2              | 1.9.0-beta | false
            = 2.0.0-beta     | 2.0.0-beta | true
            > 1              | ''         | false
            """)
    void aConstraintAllowsAVersionOrNot(String constraint, String version, boolean allowed) {
        assertThat(VersionConstraint.parse(constraint, RANGE).allows(version)).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acme/net/aws                                 | registry.terraform.io/acme/net/aws                         | true
            acme/net/aws//modules/a                      | registry.opentofu.org/acme/net/aws//modules/a              | true
            acme/net/aws//modules/a                      | registry.opentofu.org/acme/net/aws                         | false
            example.invalid/acme/net/aws                 | registry.opentofu.org/acme/net/aws                         | false
            github.com/acme/net/sub?ref=fix/a            | git::https://github.com/acme/net.git//sub?ref=fix%2Fa      | true
            git@github.com:acme/net.git?ref=v1&depth=1   | git::ssh://git@github.com/acme/net.git?depth=1&ref=v1      | true
            git@github.com:acme/net.git?ref=v1           | git::ssh://git@github.com/acme/net.git?ref=V1              | false
            bucket.s3-eu-west-1.amazonaws.com/a.zip      | s3::https://s3-eu-west-1.amazonaws.com/bucket/a.zip        | true
            /srv/modules/a                               | file:///srv/modules/a                                      | true
            """)
    void aShorthandMeansItsFullForm(String written, String recorded, boolean same) {
        assertThat(new SourceAddress(written, RANGE).means(recorded)).isEqualTo(same);
    }
}
