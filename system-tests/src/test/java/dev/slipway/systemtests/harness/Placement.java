package dev.slipway.systemtests.harness;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Gives each test to one of Surefire's two executions, and skips a cloud test outside a {@link Namespace}. Includes and
 * excludes in the POM could not do the first, since {@code -Dtest} overrides them.
 */
public final class Placement implements PostDiscoveryFilter, ExecutionCondition {
    private static final String CLOUDS = "dev.slipway.systemtests.clouds.";

    @Override
    public FilterResult apply(TestDescriptor test) {
        String execution = System.getProperty("slipway.execution");
        if (execution != null && test.getSource().orElse(null) instanceof MethodSource method) {
            return FilterResult.includedIf(method.getClassName().startsWith(CLOUDS) == execution.equals("clouds"));
        }
        return FilterResult.included("No other execution runs it.");
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean cloud = context.getTestClass()
                .filter(type -> type.getName().startsWith(CLOUDS))
                .isPresent();
        return cloud && !Namespace.isEntered()
                ? ConditionEvaluationResult.disabled("It runs only in a network namespace of its own.")
                : ConditionEvaluationResult.enabled("It is where it belongs.");
    }
}
