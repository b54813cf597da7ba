package dev.slipway.systemtests.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Lets a class's tests take parameters: a {@link Lab} of their own, and the {@link LocalInstance} or the {@link Cluster}
 * that all tests share. A shared server is running when a test gets it, whatever the one before did to it.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(Fixtures.class)
public @interface SystemTest {}
