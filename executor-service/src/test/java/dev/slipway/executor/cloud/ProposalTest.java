package dev.slipway.executor.cloud;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ProposalTest {
    private static final BlockSchema DISK = new BlockBuilder()
            .attribute("size", requiredOf(Type.NUMBER), "")
            .attribute("kind", defaultedOf(Type.STRING).replacing(), "")
            .attribute("key", optionalOf(Type.STRING).asSensitive(), "")
            .build();
    private static final BlockSchema SERVER = new BlockBuilder()
            .attribute("id", computedOf(Type.STRING), "")
            .attribute(
                    "image",
                    optionalOf(Type.STRING)
                            .replacing()
                            .sameWhen((a, b) -> a.asString().equalsIgnoreCase(b.asString())),
                    "")
            .attribute("zone", defaultedOf(Type.STRING).replacing(), "")
            .attribute("checked", defaultingTo(Value.of(true)), "")
            .attribute("tags", optionalOf(Type.map(Type.STRING)), "")
            .block("root", NestedSchema.atMostOne(DISK).whenAbsent(NestedSchema.Absence.COMPUTED), "")
            .block("extra", NestedSchema.many(NestedSchema.Nesting.SET, DISK).replacing(), "")
            .build();

    private final Set<String> replacing = new TreeSet<>();
    private final Attributes stored = server().set("id", "s-1")
            .set("zone", "north")
            .set("checked", true)
            .setEntries("tags", Map.of())
            .setBlocks("root", List.of(disk(8).set("kind", "ssd")))
            .setBlocks("extra", List.of(disk(1).set("kind", "ssd"), disk(2).set("kind", "tape")));
    private final Attributes configured = server().setBlocks("extra", List.of(disk(2), disk(1)));

    @Test
    void aNewObjectGetsItsDefaultsAndUnknowns() {
        Attributes planned = Proposal.of(SERVER, null, configured.set("zone", ""), replacing);

        assertThat(planned.flag("checked")).isTrue();
        assertThat(List.of("id", "zone", "root", "extra")).noneMatch(planned::isKnown);
        assertThat(planned.get("tags").isNull()).isTrue();
        assertThat(replacing).isEmpty();
    }

    @Test
    void whatIsLeftOutOrSpeltOtherwiseIsNoChange() {
        assertThat(Proposal.of(SERVER, stored, configured.set("image", "DEBIAN"), replacing)
                        .toValue())
                .isEqualTo(stored.toValue());
        assertThat(replacing).isEmpty();
    }

    @Test
    void aBlockOfAListChangesInPlaceAndKeepsWhatWasComputed() {
        Attributes planned = Proposal.of(SERVER, stored, configured.setBlocks("root", List.of(disk(9))), replacing);

        assertThat(planned.block("root").orElseThrow().toValue())
                .isEqualTo(disk(9).set("kind", "ssd").toValue());
        assertThat(replacing).isEmpty();
    }

    @Test
    void changesAndUnknownsThatTakeANewObjectAreNamed() {
        configured
                .setUnknown("image")
                .setBlocks("root", List.of(disk(8).set("kind", "tape")))
                .setBlocks("extra", List.of(disk(1)));

        Proposal.of(SERVER, stored, configured, replacing);

        assertThat(replacing).containsExactly("extra", "image", "root");
    }

    @Test
    void aReadingKeepsTheEarlierSpellingAndLeavesNothingUnknown() {
        Attributes planned = Proposal.of(SERVER, null, configured, replacing);
        Attributes read = planned.copy().set("id", "s-1").set("image", "DEBIAN").setEntries("tags", Map.of());

        Attributes settled = Zeros.settle(SERVER, planned, read);

        assertThat(settled.toValue().isWhollyKnown()).isTrue();
        assertThat(settled.string("image")).isEqualTo("debian");
        assertThat(settled.get("tags").isNull()).isTrue();
        assertThat(settled.get("zone")).isEqualTo(Value.of(""));
        assertThat(Proposal.of(SERVER, settled, configured, replacing).toValue())
                .isEqualTo(settled.toValue());
    }

    @Test
    void marksComeFromTheConfigurationAndTheSchema() {
        configured.set(
                "tags",
                Value.map(
                        Type.STRING,
                        Map.of("open", Value.of("a"), "shut", Value.of("b").markSensitive())));
        stored.setEntries("tags", Map.of("open", "a", "shut", "b")).setBlocks("root", List.of(disk(8).set("key", "k")));

        Attributes marked = new Attributes(SERVER.type(), Marks.restore(SERVER, configured.toValue(), stored));

        assertThat(marked.get("tags").attributes().values())
                .extracting(Value::isSensitive)
                .containsExactly(false, true);
        assertThat(marked.block("root").orElseThrow().get("key").isSensitive()).isTrue();
        assertThat(marked.get("extra").containsSensitive()).isFalse();
    }

    private static Attributes server() {
        return new Attributes(SERVER.type())
                .set("image", "debian")
                .setBlocks("root", List.of())
                .setBlocks("extra", List.of());
    }

    private static Attributes disk(int size) {
        return new Attributes(DISK.type()).set("size", size);
    }
}
