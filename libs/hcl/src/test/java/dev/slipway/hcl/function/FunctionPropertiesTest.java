package dev.slipway.hcl.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.hcl.cases.Fixture;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Collection;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FunctionPropertiesTest {
    private static final Environment SMALL =
            Fixture.ENVIRONMENT.withLimits(Limits.DEFAULT.withMaxElements(1000).withMaxStringLength(100_000));

    private static final List<String> ARGUMENTS =
            """
            null; tostring(null); tolist(null); tomap(null); true; 0; 1; -1; 2.5; 4294967296; -1e30; 1e400; 1e-400
            ""; "a"; "1"; "😀"; "%s"; "%[2]9v"; "/(/"; "10.0.0.0/8"; "::/0"; "2030-01-01T00:00:00Z"; "1h"; "UTF-16"
            "files"; "files/greeting.tftpl"; "{"; "a: [b"; "a,b\\n1"; "YQ=="
            []; {}; ["a", "b"]; [1, null]; [[], [1]]; [{}, null]; { a = null }; { name = ["x"] }; local.hosts
            toset([]); toset([1, 2]); tolist([[1]]); local.sizes; [true, "a", 1]
            local.unknown; local.unknown_string; local.unknown_number; local.unknown_list; [local.unknown]
            [local.unknown, [1]]; { name = local.unknown }; toset(["a", local.unknown_string]); toset([local.unknown])
            local.secret; [local.secret]; { name = local.secret }; sensitive({ hunter2 = [] }); sensitive(null)
            sensitive(["hunter2", "hunter2"]); sensitive(local.unknown); "(${local.secret}"; [sensitive({ hunter2 = 1 })]
            """.lines().flatMap(line -> List.of(line.split("; ")).stream()).toList();

    @Provide
    Arbitrary<String> calls() {
        List<String> names = Functions.names().stream()
                .filter(name -> !name.equals("nonsensitive"))
                .sorted()
                .toList();
        return Arbitraries.of(names).flatMap(name -> {
            Builtin function = Functions.find(name).orElseThrow();
            return Arbitraries.of(ARGUMENTS)
                    .list()
                    .ofMinSize(function.minimumArguments())
                    .ofMaxSize(Math.min(3, function.maximumArguments()))
                    .map(arguments -> arguments.stream().collect(joining(", ", name + "(", ")")));
        });
    }

    @Property(seed = "1", tries = 20_000, edgeCases = EdgeCasesMode.NONE)
    void anyCallGivesASoundValueOrAPlacedErrorAndShowsNoSecret(@ForAll("calls") String call) {
        try {
            Value result = Fixture.evaluate(call, SMALL);
            assertElementsHaveTheirType(result, call);
            assertThat(result.toString()).as(call).doesNotContain("hunter2");
        } catch (DiagnosticException e) {
            assertThat(e.diagnostics()).as(call).isNotEmpty().allMatch(error -> error.range() != null);
            assertThat(e.getMessage()).as(call).doesNotContain("hunter2", "Exception", "java.");
        }
    }

    private static void assertElementsHaveTheirType(Value value, String call) {
        if (value.depth() == 0) {
            return;
        }
        Collection<Value> parts =
                value instanceof MappingValue ? value.attributes().values() : value.elements();
        for (Value part : parts) {
            if (value.type() instanceof Type.CollectionType collection) {
                assertThat(part.type()).as(call).isEqualTo(collection.element());
            }
            assertElementsHaveTheirType(part, call);
        }
    }
}
