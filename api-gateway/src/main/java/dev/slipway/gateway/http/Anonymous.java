package dev.slipway.gateway.http;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks routes that may be used without a token. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Anonymous {
    When value();

    /** Each takes in the ones after it. */
    enum When {
        ALWAYS,
        /** If the server listens on loopback alone. */
        ON_LOOPBACK,
        /** As far as the setting {@code anonymous-role} allows. */
        BY_ROLE
    }
}
