package dev.slipway.gateway.tasks;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.slipway.gateway.http.Parameters;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses a request that leaves out a field, unless its record has that as nullable. Jackson does not read JSpecify's marks. */
final class Completeness {
    private static final PropertyNamingStrategies.NamingBase NAMES = new PropertyNamingStrategies.SnakeCaseStrategy();

    private Completeness() {}

    static <T extends Record> T check(T request) {
        visit(request, "");
        return request;
    }

    private static void visit(@Nullable Object value, String path) {
        switch (value) {
            case null -> throw Parameters.bad("The request needs a value for \"" + path + "\".");
            case Record record ->
                Arrays.stream(record.getClass().getRecordComponents())
                        .forEach(component -> visit(record, component, path));
            case Collection<?> items -> items.forEach(item -> visit(item, path + "[]"));
            case Map<?, ?> entries -> entries.forEach((key, item) -> visit(item, path + "." + key));
            default -> {}
        }
    }

    private static void visit(Record record, RecordComponent component, String path) {
        try {
            Object value = component.getAccessor().invoke(record);
            if (value != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                visit(value, (path.isEmpty() ? "" : path + ".") + NAMES.translate(component.getName()));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A request's record is not public", e);
        }
    }
}
