package dev.slipway.configuration;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one random configuration twice: in the native syntax, and in one of the many ways that JSON allows. */
final class Twins {
    record Twin(String hcl, String json) {}

    private static final List<String> TEXTS =
            List.of("a", " ", "é", "😀", "\"", "\\", "\n", "\t", "$", "%", "}", "//", "#", "${", "%{", "0");

    private final Random random;

    Twins(Random random) {
        this.random = random;
    }

    Twin file() {
        List<Twin> blocks = new ArrayList<>();
        blocks.add(block("variable", List.of("n"), argument("type", keyword("number")), argument("default", number())));
        blocks.add(block(
                "variable",
                List.of("any"),
                argument("default", value(3, false)),
                argument("description", text(false))));
        blocks.add(block("locals", List.of(), argument("a", value(3, true))));
        int resources = random.nextInt(4);
        for (int index = 0; index < resources; index++) {
            blocks.add(resource(index));
            blocks.add(output("r" + index, interpolation("terraform_data.r" + index)));
        }
        blocks.add(output("local", interpolation("local.a")));
        blocks.add(output("value", value(3, true)));
        String separator = random.nextBoolean() ? ",\n" : "},\r\n\t{";
        return new Twin(join(blocks, Twin::hcl, ""), "[{" + join(blocks, Twin::json, separator) + "}]");
    }

    private Twin output(String name, Twin value) {
        return block("output", List.of(name), argument("value", value));
    }

    private Twin resource(int index) {
        List<Twin> items = new ArrayList<>(List.of(argument("input", value(2, true))));
        switch (random.nextInt(3)) {
            case 0 -> items.add(argument("count", same(String.valueOf(random.nextInt(3)))));
            case 1 -> items.add(argument("for_each", interpolation("toset([\"a\", \"b\"])")));
            default -> {}
        }
        if (index > 0 && random.nextBoolean()) {
            items.add(argument("depends_on", tuple(List.of(keyword("terraform_data.r" + random.nextInt(index))))));
        }
        items.add(block("connection", List.of(), argument("host", same("\"a.invalid\""))));
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            items.add(
                    random.nextBoolean()
                            ? block(
                                    "provisioner",
                                    List.of("file"),
                                    argument("content", text(true)),
                                    argument("destination", same("\"x\"")))
                            : block(
                                    "provisioner",
                                    List.of("remote-exec"),
                                    argument("inline", tuple(List.of(same("\"echo ${self.id} " + left + "\"")))),
                                    argument("on_failure", keyword(random.nextBoolean() ? "fail" : "continue"))));
        }
        return block("resource", List.of("terraform_data", "r" + index), items.toArray(Twin[]::new));
    }

    private Twin block(String type, List<String> labels, Twin... items) {
        String json = perhapsInArray(
                "{" + (random.nextBoolean() ? "\"//\": \"${\", " : "") + join(List.of(items), Twin::json, ", ") + "}");
        for (String label : labels.reversed()) {
            json = perhapsInArray("{" + quote(label) + ": " + json + "}");
        }
        String header = labels.stream().map(label -> " \"" + label + "\"").collect(Collectors.joining());
        return new Twin(
                type + header + " {\n" + join(List.of(items), Twin::hcl, "") + "}\n", quote(type) + ": " + json);
    }

    private String perhapsInArray(String json) {
        return random.nextInt(3) == 0 ? "[" + json + "]" : json;
    }

    private Twin argument(String name, Twin value) {
        return new Twin(name + " = " + value.hcl() + "\n", quote(name) + ": " + value.json());
    }

    private Twin value(int depth, boolean evaluated) {
        return switch (random.nextInt(depth == 0 ? 4 : 6)) {
            case 0 -> number();
            case 1 -> same(oneOf(List.of("true", "false", "null")));
            case 2 -> text(evaluated);
            case 3 ->
                evaluated
                        ? interpolation(oneOf(
                                List.of("var.any", "var.n * 2", "[for s in [\"a\"] : upper(s)]", "{ k = var.n }")))
                        : text(false);
            case 4 ->
                tuple(Stream.generate(() -> value(depth - 1, evaluated))
                        .limit(random.nextInt(4))
                        .toList());
            default -> object(depth, evaluated);
        };
    }

    private Twin object(int depth, boolean evaluated) {
        List<Twin> items = new ArrayList<>();
        for (String key : List.of("//", "for", "a b", "dynamic", evaluated ? "k${var.n}" : "k")) {
            if (random.nextInt(3) == 0) {
                Twin value = value(depth - 1, evaluated);
                items.add(new Twin("\"" + key + "\" = " + value.hcl(), quote(key) + ": " + value.json()));
            }
        }
        return new Twin("{" + join(items, Twin::hcl, "\n") + "}", "{" + join(items, Twin::json, ",") + "}");
    }

    private Twin text(boolean evaluated) {
        StringBuilder plain = new StringBuilder();
        StringBuilder template = new StringBuilder();
        for (int left = random.nextInt(5); left > 0; left--) {
            String piece = oneOf(TEXTS) + ".";
            plain.append(piece);
            template.append(piece.replace("${", "$${").replace("%{", "%%{"));
            if (evaluated && random.nextInt(4) == 0) {
                template.append(oneOf(List.of("${var.n}", " ${~ 1 + 1 ~} ", "%{ if var.n > 0 }a%{ else }b%{ endif }")));
            }
        }
        String escaped =
                template.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return new Twin("\"" + escaped + "\"", quote((evaluated ? template : plain).toString()));
    }

    private Twin number() {
        return same(random.nextInt(2000) - 1000 + oneOf(List.of("", ".25", "e3", ".1234567890123456789012345")));
    }

    private Twin interpolation(String expression) {
        return new Twin(expression, quote("${" + expression + "}"));
    }

    private Twin keyword(String expression) {
        return new Twin(expression, quote(expression));
    }

    private static Twin tuple(List<Twin> elements) {
        return new Twin("[" + join(elements, Twin::hcl, ", ") + "]", "[" + join(elements, Twin::json, ", ") + "]");
    }

    private static Twin same(String text) {
        return new Twin(text, text);
    }

    private String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().mapToObj(Character::toString).forEach(character -> {
            if ("\"\\\n\t".contains(character) || random.nextInt(10) == 0) {
                character.chars().forEach(unit -> quoted.append(String.format("\\u%04x", unit)));
            } else {
                quoted.append(character);
            }
        });
        return quoted + "\"";
    }

    private String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String join(List<Twin> twins, Function<Twin, String> side, String separator) {
        return twins.stream().map(side).collect(Collectors.joining(separator));
    }
}
