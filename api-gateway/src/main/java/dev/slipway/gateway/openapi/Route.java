package dev.slipway.gateway.openapi;

import dev.slipway.gateway.http.Anonymous;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;

/** The method behind an operation of the document. */
record Route(Method method) {
    /** {@code operationId} is {@code PACKAGE.CLASS_METHOD}, as the scanner is set to give it. */
    static Route of(String operationId) {
        int split = operationId.lastIndexOf('_');
        try {
            return Arrays.stream(Class.forName(
                                    operationId.substring(0, Math.max(0, split)), false, Route.class.getClassLoader())
                            .getMethods())
                    .filter(method -> method.getName().equals(operationId.substring(split + 1)))
                    .filter(method -> Arrays.stream(method.getAnnotations())
                            .anyMatch(mark -> mark.annotationType().isAnnotationPresent(HttpMethod.class)))
                    .map(Route::new)
                    .findFirst()
                    .orElseThrow();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(
                    "Leave out the operationId " + operationId + ": it derives from the method", e);
        }
    }

    /** The name of a class, less what marks it as one of routes. */
    static String subject(Class<?> type) {
        return type.getSimpleName().replaceFirst("Routes?$", "");
    }

    String subject() {
        return subject(method.getDeclaringClass());
    }

    /** Whether it never needs a token. */
    boolean open() {
        Anonymous mark = method.getDeclaringClass().getAnnotation(Anonymous.class);
        return mark != null && mark.value() == Anonymous.When.ALWAYS;
    }

    /** The media type of a successful answer, with no parameters. */
    String produces() {
        Produces mark = method.isAnnotationPresent(Produces.class)
                ? method.getAnnotation(Produces.class)
                : method.getDeclaringClass().getAnnotation(Produces.class);
        return mark == null ? MediaType.APPLICATION_JSON : mark.value()[0].replaceFirst(";.*", "");
    }

    /** What its annotation declares for a status, or else what it returns. Nothing, if there is no telling or no body. */
    Optional<Type> answer(String status) {
        return declared(Arrays.stream(method.getAnnotationsByType(APIResponse.class))
                        .filter(response -> response.responseCode().equals(status))
                        .flatMap(response -> Arrays.stream(response.content())))
                .or(() -> body(method.getGenericReturnType()));
    }

    /** The record of a request in JSON. */
    Optional<Type> request() {
        return declared(Stream.ofNullable(method.getAnnotation(RequestBody.class))
                        .flatMap(body -> Arrays.stream(body.content())))
                .or(() -> Arrays.<Type>stream(method.getParameterTypes())
                        .filter(type -> type instanceof Class<?> plain && plain.isRecord())
                        .findFirst());
    }

    private static Optional<Type> declared(Stream<Content> contents) {
        return contents.<Type>map(content -> content.schema().implementation())
                .filter(type -> !type.equals(Void.class))
                .findFirst();
    }

    private static Optional<Type> body(Type type) {
        if (type instanceof ParameterizedType wrapper
                && (wrapper.getRawType().equals(RestResponse.class)
                        || wrapper.getRawType().equals(Uni.class))) {
            return body(wrapper.getActualTypeArguments()[0]);
        }
        return Optional.of(type.equals(StreamingOutput.class) ? String.class : type)
                .filter(body ->
                        Stream.of(void.class, Void.class, Response.class).noneMatch(body::equals));
    }
}
