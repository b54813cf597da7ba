package dev.slipway.gateway.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.slipway.contracts.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jspecify.annotations.Nullable;

/**
 * Describes types as JSON Schema, by asking the mapper that writes them. SmallRye's own schemas know neither JSpecify
 * nor the fields that Jackson leaves out.
 */
final class Schemas {
    private final Map<String, Schema> named = new TreeMap<>();
    private final Map<JavaType, String> names = new HashMap<>();
    private final Set<JavaType> requested = new HashSet<>();

    Schema ofResponse(Type type) {
        return of(Json.MAPPER.constructType(type), false);
    }

    /** A request may leave out a number or a flag, which a response always has. */
    Schema ofRequest(Type type) {
        return of(Json.MAPPER.constructType(type), true);
    }

    /** The schemas that those given out refer to. */
    Map<String, Schema> named() {
        return named;
    }

    static Schema plain(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }

    private Schema of(JavaType type, boolean request) {
        Class<?> raw = type.getRawClass();
        if (type.isTypeOrSubTypeOf(JsonNode.class) || type.isJavaLangObject()) {
            return OASFactory.createSchema().description("Any JSON value.");
        }
        if (raw == byte[].class) {
            return plain(SchemaType.STRING).contentEncoding("base64");
        }
        if (type.isMapLikeType()) {
            return plain(SchemaType.OBJECT).additionalPropertiesSchema(of(type.getContentType(), request));
        }
        if (type.isContainerType()) {
            return plain(SchemaType.ARRAY).items(of(type.getContentType(), request));
        }
        return raw.getName().startsWith("java.") || raw.isPrimitive() ? scalar(raw) : reference(type, request);
    }

    private static Schema scalar(Class<?> type) {
        if (type == boolean.class || type == Boolean.class) {
            return plain(SchemaType.BOOLEAN);
        }
        if (type == int.class || type == Integer.class) {
            return plain(SchemaType.INTEGER).format("int32");
        }
        if (type == long.class || type == Long.class) {
            return plain(SchemaType.INTEGER).format("int64");
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return plain(SchemaType.NUMBER);
        }
        return plain(SchemaType.STRING)
                .format(type == Instant.class ? "date-time" : type == Duration.class ? "duration" : null);
    }

    private Schema reference(JavaType type, boolean request) {
        boolean newInRequest = request && requested.add(type);
        String name = names.get(type);
        if (name == null || newInRequest) {
            name = name == null ? freeName(type) : name;
            names.put(type, name);
            named.put(name, define(type, request));
        }
        return OASFactory.createSchema().ref("#/components/schemas/" + name);
    }

    private Schema define(JavaType type, boolean request) {
        Class<?> raw = type.getRawClass();
        if (raw.isEnum()) {
            return plain(SchemaType.STRING)
                    .enumeration(Arrays.stream(raw.getEnumConstants())
                            .<Object>map(constant -> Json.MAPPER.convertValue(constant, String.class))
                            .toList());
        }
        JsonSubTypes kinds = raw.getAnnotation(JsonSubTypes.class);
        if (kinds != null) {
            return OASFactory.createSchema()
                    .oneOf(Arrays.stream(kinds.value())
                            .map(kind -> variant(
                                    raw.getAnnotation(JsonTypeInfo.class).property(), kind, request))
                            .toList());
        }
        return object(type, request);
    }

    private Schema variant(String tag, JsonSubTypes.Type kind, boolean request) {
        return object(Json.MAPPER.constructType(kind.value()), request)
                .addProperty(tag, plain(SchemaType.STRING).constValue(kind.name()))
                .addRequired(tag);
    }

    private Schema object(JavaType type, boolean request) {
        BeanDescription bean = Json.MAPPER.getSerializationConfig().introspect(type);
        if (bean.findJsonValueAccessor() != null) {
            return of(bean.findJsonValueAccessor().getType(), request);
        }
        Schema object = plain(SchemaType.OBJECT);
        JsonInclude.Value usual = bean.findPropertyInclusion(
                JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS));
        for (BeanPropertyDefinition property : bean.findProperties()) {
            if (!property.couldSerialize() || property.getAccessor().equals(bean.findAnyGetter())) {
                continue;
            }
            JsonInclude.Include inclusion =
                    usual.withOverrides(property.findInclusion()).getValueInclusion();
            boolean nullable = property.getAccessor().getMember() instanceof Method getter
                    && getter.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
            boolean always = inclusion == JsonInclude.Include.ALWAYS;
            Schema value = of(property.getAccessor().getType(), request);
            object.addProperty(property.getName(), nullable && always ? orNull(value) : value);
            boolean written = always || (inclusion == JsonInclude.Include.NON_NULL && !nullable);
            if (written
                    && !(request && (nullable || property.getRawPrimaryType().isPrimitive()))) {
                object.addRequired(property.getName());
            }
        }
        if (bean.findAnyGetter() != null) {
            object.setAdditionalPropertiesSchema(
                    of(bean.findAnyGetter().getType().getContentType(), request));
        }
        return object;
    }

    private static Schema orNull(Schema value) {
        if (value.getRef() != null) {
            return OASFactory.createSchema().anyOf(List.of(value, plain(SchemaType.NULL)));
        }
        return value.getType() == null ? value : value.addType(SchemaType.NULL);
    }

    private String freeName(JavaType type) {
        String name = name(type);
        for (int number = 2; names.containsValue(name); number++) {
            name = name(type) + number;
        }
        return name;
    }

    /** {@code Page<RunView>} is RunViewPage, and {@code TaskSpec.Services} is TaskSpecServices. */
    private static String name(JavaType type) {
        Class<?> outer = type.getRawClass().getEnclosingClass();
        return type.getBindings().getTypeParameters().stream()
                        .map(Schemas::name)
                        .collect(Collectors.joining())
                + (outer == null ? "" : Route.subject(outer))
                + type.getRawClass().getSimpleName();
    }
}
