package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Condition;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the blocks that hold a {@code condition} and an {@code error_message}. */
final class ConditionDecoder {
    private final ReferenceChecker references;
    private final Problems problems;

    ConditionDecoder(ReferenceChecker references, Problems problems) {
        this.references = references;
        this.problems = problems;
    }

    List<Condition> validations(String variable, Body body) {
        return decode(
                body,
                "validation",
                Site.MODULE,
                reference -> reference.root().equals("var") && reference.name(0).equals(Optional.of(variable)),
                "var." + variable + ", the value that it tests.");
    }

    List<Condition> conditions(Body body, String type, Site site) {
        return decode(body, type, site, reference -> true, "something in the configuration, or it tests nothing.");
    }

    private List<Condition> decode(Body body, String type, Site site, Predicate<Reference> tested, String subject) {
        List<Condition> conditions = new ArrayList<>();
        Vocabulary vocabulary = new Vocabulary(
                (type.equals("assert") ? "an " : "a ") + type + " block",
                Set.of("condition", "error_message"),
                Set.of(),
                Set.of());
        for (Block block : body.blocksOfType(type)) {
            Labels.check(block, problems);
            vocabulary.check(block.body(), problems);
            Optional<Attribute> condition = vocabulary.require("condition", block, problems);
            Optional<Attribute> message = vocabulary.require("error_message", block, problems);
            if (condition.isEmpty() || message.isEmpty()) {
                continue;
            }
            if (References.in(condition.get().expression()).stream().anyMatch(tested)) {
                conditions.add(new Condition(
                        references.argument(condition.get(), site), references.argument(message.get(), site)));
            } else {
                problems.error(
                        "Invalid " + type + " condition",
                        "The condition must refer to " + subject,
                        condition.get().expression().range());
            }
        }
        return conditions;
    }
}
