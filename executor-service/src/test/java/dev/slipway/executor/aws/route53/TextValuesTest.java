package dev.slipway.executor.aws.route53;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.aws.DnsNames;
import org.junit.jupiter.api.Test;

final class TextValuesTest {
    private static final String FULL = "a".repeat(255);

    @Test
    void aLongValueIsSplitWithinItself() {
        assertThat(TextValues.quoted(FULL)).isEqualTo('"' + FULL + '"');
        assertThat(TextValues.quoted(FULL + FULL + "b")).isEqualTo('"' + FULL + "\" \"" + FULL + "\" \"b\"");
        assertThat(TextValues.quoted("")).isEqualTo("\"\"");
    }

    @Test
    void aValueThatIsSplitAlreadyKeepsItsStrings() {
        assertThat(TextValues.quoted("one\"\"two\" \"three")).isEqualTo("\"one\" \"two\" \"three\"");
        assertThat(TextValues.quoted(FULL + "\"\"b")).isEqualTo('"' + FULL + "\" \"b\"");
        assertThat(TextValues.meaning(FULL + "\" \"b")).isEqualTo(TextValues.meaning(FULL + "b"));
        assertThat(TextValues.meaning("a\" \"b")).isNotEqualTo(TextValues.meaning("ab"));
    }

    @Test
    void anEscapeIsOneByteAndIsNeverCut() {
        String almost = FULL.substring(1);

        assertThat(TextValues.quoted(almost + "\\\"\\101")).isEqualTo('"' + almost + "\\\"\" \"\\101\"");
        assertThat(TextValues.meaning("\\101\\\\\\\"")).containsExactly("A\\\"");
    }

    @Test
    void whatIsNotAsciiCountsByItsBytes() {
        assertThat(TextValues.quoted("café\n")).isEqualTo("\"caf\\303\\251\\012\"");
        assertThat(TextValues.meaning("é".repeat(128))).map(String::length).containsExactly(255, 1);
    }

    @Test
    void aNameHasOneCanonicalSpelling() {
        assertThat(DnsNames.canonical("\\052.WWW.Example.test.")).isEqualTo("*.www.example.test");
        assertThat(DnsNames.canonical("0/25.a$\\056b")).isEqualTo("0\\05725.a\\044\\056b");
    }
}
