package dev.slipway.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.DiffLine;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The layouts that OpenTofu also has are compared with its output in the system tests. These are the rest. */
class ValueDiffTest {
    private static final Value SECRET = Value.of("hunter2").markSensitive();

    @Test
    void aLongTextShowsOnlyTheLinesAroundAChange() {
        String text = IntStream.rangeClosed(1, 20).mapToObj(n -> n + "\n").collect(Collectors.joining());

        assertThat(show(Value.of(text), Value.of(text.replace("10\n", "ten\n"))))
                .isEqualTo("""
                ~ <<-EOT
                    # (6 unchanged lines hidden)
                    7
                    8
                    9
                  - 10
                  + ten
                    11
                    12
                    13
                    # (7 unchanged lines hidden)
                  EOT
                """);
    }

    @Test
    void aSetShowsNoContext() {
        assertThat(show(set("a", "b", "c"), set("a", "b", "d"))).isEqualTo("""
                ~ [
                  - "c",
                  + "d",
                    # (2 unchanged elements hidden)
                  ]
                """);
    }

    @Test
    void aChangeOfWhiteSpaceAloneIsNotHidden() {
        assertThat(show(entry(Value.of("a\nb")), entry(Value.of("a\nb\n")))).contains("a\\nb\\n");
        assertThat(show(entry(Value.of("[1]")), entry(Value.of("[ 1 ]")))).contains("\"[1]\" -> \"[ 1 ]\"");
    }

    @Test
    void controlCharactersStayEscaped() {
        assertThat(show(Value.nullValue(), entry(Value.of("a\r\n\u001b[2J")))).doesNotContain("\r", "\u001b");
    }

    @Test
    void aSecretShowsOnNeitherSide() {
        Value plain = SECRET.unmark();
        List<Value> forms = List.of(SECRET, entry(SECRET), Value.tuple(List.of(Value.of("a"), entry(SECRET))));
        for (Value marked : forms) {
            for (Value other : List.of(plain, entry(plain), Value.tuple(List.of(plain)), Value.nullValue())) {
                assertThat(show(marked, other) + show(other, marked))
                        .contains("(sensitive value)")
                        .doesNotContain("hunter2");
            }
            assertThat(show(marked, Value.unknown())).doesNotContain("hunter2");
        }
    }

    @Test
    void anAlignmentHoldsEveryElementOfBothSidesInOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int most = round == 0 ? 50_000 : 12;
            List<Value> before = numbers(random, most);
            List<Value> after = numbers(random, most);

            List<Pair> pairs = Alignment.inOrder(before, after);

            assertThat(pairs.stream().map(Pair::before).filter(Objects::nonNull).toList())
                    .isEqualTo(before);
            assertThat(pairs.stream().map(Pair::after).filter(Objects::nonNull).toList())
                    .isEqualTo(after);
            assertThat(pairs).allMatch(pair -> pair.sides().distinct().count() == 1);
        }
    }

    private static List<Value> numbers(Random random, int most) {
        return random.ints(random.nextInt(most), 0, 4).mapToObj(Value::of).toList();
    }

    private static Value entry(Value value) {
        return Value.object(Map.of("key", value));
    }

    private static Value set(String... elements) {
        return Value.set(Type.STRING, List.of(elements).stream().map(Value::of).toList());
    }

    private static String show(Value before, Value after) {
        return ValueDiff.lines(before, after, /* declared= */ true).stream()
                .map(line -> "  ".repeat(line.depth()) + symbol(line) + " " + line.text() + "\n")
                .collect(Collectors.joining());
    }

    private static String symbol(DiffLine line) {
        return switch (line.action()) {
            case CREATE -> "+";
            case UPDATE -> "~";
            case DELETE -> "-";
            default -> " ";
        };
    }
}
