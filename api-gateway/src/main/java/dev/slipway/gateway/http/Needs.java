package dev.slipway.gateway.http;

import dev.slipway.contracts.access.Role;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The least role that may use a route. A method's mark overrides its class's, and a route with none needs an admin.
 *
 * <p>A path that names a stack, a run, a task or a task's run is open only to callers who reach that stack. Any other
 * path is closed to callers who are limited to some stacks, unless it {@link #checksStacks}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Needs {
    Role value();

    /** Whether the route asks {@link Requester} about each stack that it shows or changes, or concerns none. */
    boolean checksStacks() default false;
}
