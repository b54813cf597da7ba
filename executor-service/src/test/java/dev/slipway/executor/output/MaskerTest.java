package dev.slipway.executor.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MaskerTest {
    private static String mask(String text, String... secrets) {
        return new Masker(List.of(secrets)).mask(text).replace(Masker.MASK, "#");
    }

    @Test
    void onlyTheValueIsMasked() {
        assertThat(mask("a=s3.* b=s3.* c=s3x", "s3.*")).isEqualTo("a=# b=# c=s3x");
    }

    @Test
    void overlappingSecretsLeaveNothingOfEither() {
        assertThat(mask("<abcdef> <ababa>", "abcd", "cdef", "bc", "aba")).isEqualTo("<#> <#>");
    }

    @Test
    void aBlankSecretMasksNothing() {
        assertThat(mask("a b\n", "", " ", "\n")).isEqualTo("a b\n");
    }

    @Test
    void aSecretOfSeveralLinesIsFoundWithOtherLineEndsAndLineByLine() {
        String secret = "{\n  \"key\": \"0123456789\"\n}\n";

        assertThat(mask(secret.replace("\n", "\r\n"), secret)).isEqualTo("#\r\n");
        assertThat(mask("{ 2: \"key\": \"0123456789\" }", secret)).isEqualTo("{ 2: # }");
    }
}
