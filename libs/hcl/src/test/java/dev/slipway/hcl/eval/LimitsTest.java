package dev.slipway.hcl.eval;

import static dev.slipway.hcl.cases.Fixture.evaluate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.hcl.cases.Outcomes;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input that is too deep or too large ends in a diagnostic, before the stack or the heap runs out. */
class LimitsTest {
    private static final int FAR_TOO_MANY = 100_000;
    private static final Environment SMALL = Environment.pure().withLimits(new Limits(1000, 10_000, 20, 100_000));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                "[",
                "{a=",
                "-",
                "!",
                "f(",
                "a[",
                "true?1:",
                "\"${",
                "[for x in ",
                "<<A\n${",
                "1||1&&1==1<1+1*("
            })
    void refusesExpressionsThatNestTooDeep(String opening) {
        assertTooDeep("a = " + opening.repeat(FAR_TOO_MANY));
    }

    @Test
    void refusesBlocksSplatsAndDirectivesThatNestTooDeep() {
        assertTooDeep("b {\n".repeat(FAR_TOO_MANY));
        assertTooDeep("a = b" + "[*]".repeat(FAR_TOO_MANY));
        assertTooDeep("a = \"" + "%{if true}".repeat(FAR_TOO_MANY) + "\"");
    }

    @ParameterizedTest
    @CsvSource({"(, )", "abs(, )", "try(, )", "true ? 1 : , ''", "'\"${', '}\"'", "0 + 1 * (, )"})
    void evaluatesNestingNearTheLimit(String opening, String closing) {
        assertThat(evaluate(nest(opening, "1", closing, 150))).isEqualTo(Value.of(1));
    }

    @ParameterizedTest
    @CsvSource({"upper(, )", "[for x in [1] : , ]", "0[*][*][, ]", "false || true && 1 == 1 < 1 + 1 * (, )"})
    void deepTemplatesInsideEachOtherDoNotAddUpToAnOverflow(String opening, String closing) {
        String call = "templatefile(\"deep\", {})";
        byte[] template =
                ("${" + nest(opening, call, closing, opening.contains("[*]") ? 60 : 190) + "}").getBytes(UTF_8);
        Environment environment = Environment.pure().withFiles(FileSource.of(Map.of("deep", template)));

        assertThatThrownBy(() -> evaluate(call, environment))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("expressions within expressions");
    }

    @Test
    void lengthIsNotDepth() {
        assertThat(evaluate("0" + " + 1".repeat(FAR_TOO_MANY))).isEqualTo(Value.of(FAR_TOO_MANY));
        assertThat(evaluate("true" + " && true".repeat(FAR_TOO_MANY))).isEqualTo(Value.of(true));
        assertThat(evaluate("length([" + "1,".repeat(FAR_TOO_MANY) + "])")).isEqualTo(Value.of(FAR_TOO_MANY));
        assertThat(evaluate("\"" + "${1}".repeat(FAR_TOO_MANY) + "\"").asString())
                .hasSize(FAR_TOO_MANY);
        assertThat(evaluate("local.unknown" + ".a".repeat(FAR_TOO_MANY)).isKnown())
                .isFalse();
    }

    @Test
    void readsALargeFile() {
        StringBuilder source = new StringBuilder("long = \"" + "é".repeat(2_000_000) + "\"\n");
        IntStream.range(0, 20_000).forEach(i -> source.append("host \"h" + i + "\" {\n  port = 22\n}\n"));

        ParseResult result = Parser.parseFile("a.tf", source.toString().getBytes(UTF_8));

        assertThat(result.diagnostics()).isEmpty();
        assertThat(result.body().blocks().getLast().range().line()).isEqualTo(59_999);
    }

    @Test
    void stopsListingErrorsInAFileThatIsNotHcl() {
        assertThat(Parser.parseFile("a.tf", "<p>text</p>\n".repeat(FAR_TOO_MANY))
                        .diagnostics())
                .hasSize(50);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "range(1e18)",
                "range(0, 1, 1e-100)",
                "setproduct(range(1000), range(1000), range(1000), range(1000))",
                "format(\"%2000000000s\", \"\")",
                "format(\"%.99999999999f\", 1)",
                "indent(2000000000, \"\\n\")",
                "replace(format(\"%99999s\", \"\"), \" \", format(\"%99999s\", \"\"))",
                "replace(format(\"%99999s\", \"\"), \"/ /\", format(\"%99999s\", \"\"))",
                "join(format(\"%999999s\", \"\"), range(9999))",
                "try(range(1e18), [])",
                "can(range(1e18))"
            })
    void refusesAHugeValueBeforeBuildingIt(String source) {
        assertThatThrownBy(() -> evaluate(source))
                .isInstanceOf(LimitException.class)
                .hasMessageMatching("case:1:\\d+: Limit exceeded; The limit on .* is [\\d,]+\\.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    [for a in range(999) : range(999)]                             | elements in one value
                    [for a in range(999) : [for b in range(999) : 1 if false]]     | steps in one expression
                    "%{ for a in range(999) }twenty letters of it%{ endfor }"      | characters in one string
                    [for a in range(999) : format("%9999s", a)]                    | characters in one value
                    split("", format("%9999s", ""))                                | elements in one value
                    regexall(" ", format("%9999s", ""))                            | elements in one value
                    jsondecode("[${replace(format("%4000s", ""), " ", "1,")}1]")   | elements in one value
                    jsondecode("${replace(format("%30s", ""), " ", "[")}${replace(format("%30s", ""), " ", "]")}") | nesting depth
                    yamldecode(replace(format("%3000s", ""), " ", "- "))           | nesting depth
                    """)
    void namesTheLimitThatWasPassed(String source, String limit) {
        assertThatThrownBy(() -> evaluate(source, SMALL))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining(limit);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1",
                "{}",
                "{ a = a }",
                "[a]",
                "\"${a}-${b}\"",
                "a / 7",
                "md5(b)",
                "1e9999 + b",
                "can(a.b)",
                "1 if false"
            })
    void refusesLoopsInLoopsWithinTheHeap(String body) {
        assertRefusedWithinTheHeap("[for a in range(100000) : [for b in range(100000) : " + body + "]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [for s in [ | "ab"  | ] : "${s}${s}"][0]
            [for s in [ | "一b" | ] : "${s}${s}"][0]
            [for s in [ | [1]   | ] : concat(s, s)][0]
            jsonencode( | "<"   | )
            """)
    void refusesAValueThatKeepsDoublingWithinTheHeap(String opening, String core, String closing) {
        assertRefusedWithinTheHeap(nest(opening, core, closing, 60));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "range(0, 1, 0.0000011)",
                "[for a in range(100) : format(\"%30000000s\", \"一\")]",
                "urlencode(replace(format(\"%19999999s\", \"\"), \" \", \"一\"))",
                "jsonencode(replace(format(\"%30000000s\", \"\"), \" \", \"<\"))",
                "jsondecode(\"[${replace(format(\"%3900000s\", \"\"), \" \", \"{},\")}1]\")",
                "yamldecode(\"[${replace(format(\"%9000000s\", \"\"), \" \", \"{},\")}1]\")",
                "join(\"\", [for a in range(1000000) : 1e9999])"
            })
    void refusesWhatGrowsInsideAFunctionWithinTheHeap(String source) {
        assertRefusedWithinTheHeap(source);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [for i in range(1000000) : "host-${i}"]                                           | 1000000
            { for i in range(100000) : "h${i}" => { ip = cidrhost("10.0.0.0/8", i), n = i } } | 100000
            [for i in range(100000) : floor(i / 3)]                                           | 100000
            [for all in [range(10000)] : [for i in all : i if contains(all, i)]][0]           | 10000
            """)
    void leavesRoomForTheLargestStack(String source, int length) {
        assertThat(evaluate("length(" + source + ")")).isEqualTo(Value.of(length));
    }

    @Test
    void aLongLoopThatFailsInEveryRoundReportsItsOwnError() {
        assertThatThrownBy(() -> evaluate("[for i in range(1000000) : i.name]")).hasMessageContaining("no attribute");
    }

    @Test
    void countsSharedPartsAsOftenAsTheyOccur() {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\\n");
        IntStream.range(1, 60).forEach(i -> yaml.append("a%d: &a%1$d [*a%d, *a%2$d]\\n".formatted(i, i - 1)));

        assertThatThrownBy(() -> evaluate("yamldecode(\"" + yaml + "\")")).isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> evaluate(nest("[for x in [", "1", "] : [x, x]]", 60)))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void stopsUnpackingAtTheLimit() {
        Value packed = evaluate("base64gzip(format(\"%1000000s\", \"\"))");

        assertThatThrownBy(() -> evaluate("base64gunzip(" + packed + ")", SMALL))
                .hasMessageContaining("characters in one string");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1e999999999",
                "1e-999999999",
                "1e9999 * 1e9999",
                "1e-9999 / 1e9999",
                "sum([9e9999, 9e9999])",
                "jsondecode(\"1e999999999\")"
            })
    void refusesANumberWithTooManyDigits(String source) {
        assertThatThrownBy(() -> evaluate(source))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining("10000 digits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsondecode(\"%s\")", "yamldecode(\"%s\")"})
    void refusesDataThatNestsTooDeep(String call) {
        assertThatThrownBy(() -> evaluate(call.formatted("[".repeat(FAR_TOO_MANY))))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining("nest");
    }

    @Test
    void aPatternEitherWorksOrIsRefusedHoweverLongItIs() {
        for (String part : new String[] {"a?", "(a|b)", "(?:a*)", "a{1,900}", "(", "(?:|a)"}) {
            String outcome = Outcomes.ofExpression("length(regexall(\"" + part.repeat(10_000) + "\", \"\"))")
                    .getFirst();

            assertThat(outcome).matches("= \\d|! .*regular expression.*");
        }
    }

    /** The pom gives these tests a heap of 512 MiB. */
    private static void assertRefusedWithinTheHeap(String source) {
        assertThatThrownBy(() -> evaluate(source))
                .isInstanceOf(LimitException.class)
                .hasMessageMatching(".* The limit on .* is [\\d,]+\\.");
    }

    private static String nest(String opening, String core, String closing, int depth) {
        return opening.repeat(depth) + core + closing.repeat(depth);
    }

    private static void assertTooDeep(String source) {
        assertThat(Parser.parseFile("a.tf", source).diagnostics())
                .extracting(Diagnostic::summary)
                .containsExactly("Nesting too deep");
    }
}
