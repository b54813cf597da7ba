package dev.slipway.hcl.function;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code csvdecode}: RFC 4180 text with a header line, as a list of objects. */
final class Csv {
    private Csv() {}

    static Value decode(Arguments arguments) {
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().ofCsvRecord(arguments.string(0).replace("\r\n", "\n"))) {
            Iterator<CsvRecord> records = reader.iterator();
            if (!records.hasNext()) {
                throw new FunctionException(0, "the header line is missing");
            }
            List<String> header = records.next().getFields();
            Map<String, Type> columns = new HashMap<>();
            for (String name : header) {
                if (columns.put(name, Type.STRING) != null) {
                    throw new FunctionException(0, "two columns are named " + arguments.quote(name));
                }
            }
            List<Value> rows = new ArrayList<>();
            while (records.hasNext()) {
                rows.add(row(header, records.next()));
                arguments.limits().checkElements(rows.size());
                arguments.limits().checkTotals(rows.size() * (header.size() + 1L), 0);
            }
            return Value.list(Type.object(columns), rows);
        } catch (CsvParseException | IOException e) {
            throw new FunctionException(
                    0,
                    "invalid CSV"
                            + arguments.explain(
                                    Objects.requireNonNullElse(e.getCause(), e).getMessage()));
        }
    }

    private static Value row(List<String> header, CsvRecord line) {
        Map<String, Value> fields = new HashMap<>();
        for (int i = 0; i < header.size(); i++) {
            fields.put(header.get(i), Value.of(line.getField(i)));
        }
        return Value.object(fields);
    }
}
