package dev.slipway.cli.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.slipway.cli.shell.Printable;
import dev.slipway.contracts.Json;
import java.io.UncheckedIOException;

/** JSON in the layout of Terraform and jq, which scripts search with patterns such as {@code "status": "failed"}. */
public final class JsonReport {
    private JsonReport() {}

    /** Several lines, each ending in a newline. */
    public static String indented(Object value) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        try {
            return Printable.json(Json.MAPPER.writer(layout).writeValueAsString(value)) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
