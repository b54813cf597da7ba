package dev.slipway.gateway.access;

import dev.slipway.contracts.access.Role;
import dev.slipway.gateway.http.Anonymous;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a route's marks and path ask of a caller.
 *
 * @param scope absent if the path names nothing that belongs to one stack
 * @param action its name in the audit log, if it has one
 */
record Rule(
        Role role,
        boolean checksStacks,
        Anonymous.@Nullable When anonymous,
        @Nullable Scope scope,
        @Nullable String action) {
    private static final Pattern SCOPED =
            Pattern.compile("/v1/(stacks|runs|tasks|status/tasks|task-runs)/\\{(\\w+)}.*");

    /** What a parameter of the path names. */
    record Scope(Kind kind, String parameter) {}

    enum Kind {
        STACK,
        RUN,
        TASK,
        TASK_RUN
    }

    static Rule of(Method route) {
        Class<?> routes = route.getDeclaringClass();
        Optional<Needs> needs = Optional.ofNullable(route.getAnnotation(Needs.class))
                .or(() -> Optional.ofNullable(routes.getAnnotation(Needs.class)));
        return new Rule(
                needs.map(Needs::value).orElse(Role.ADMIN),
                needs.map(Needs::checksStacks).orElse(false),
                Optional.ofNullable(routes.getAnnotation(Anonymous.class))
                        .map(Anonymous::value)
                        .orElse(null),
                scope(("/" + path(routes) + "/" + path(route)).replaceAll("/+", "/")),
                Optional.ofNullable(route.getAnnotation(Audited.class))
                        .map(Audited::value)
                        .orElse(null));
    }

    boolean open() {
        return anonymous == Anonymous.When.ALWAYS;
    }

    private static String path(AnnotatedElement element) {
        return Optional.ofNullable(element.getAnnotation(Path.class))
                .map(Path::value)
                .orElse("");
    }

    private static @Nullable Scope scope(String template) {
        Matcher path = SCOPED.matcher(template);
        if (!path.matches()) {
            return null;
        }
        Kind kind = switch (path.group(1)) {
            case "stacks" -> Kind.STACK;
            case "runs" -> Kind.RUN;
            case "task-runs" -> Kind.TASK_RUN;
            default -> Kind.TASK;
        };
        return new Scope(kind, path.group(2));
    }
}
