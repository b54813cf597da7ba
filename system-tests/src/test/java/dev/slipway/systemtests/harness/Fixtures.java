package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Makes the parameters of a {@link SystemTest}. JUnit closes each with the context that stores it. */
final class Fixtures implements ParameterResolver {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Fixtures.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Set.of(Lab.class, LocalInstance.class, Cluster.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        try {
            if (type == LocalInstance.class) {
                return stored(
                                context.getRoot(),
                                LocalInstance.class,
                                () -> new LocalInstance(Namespace.isEntered() ? "local-clouds" : "local"))
                        .running();
            }
            if (type == Cluster.class) {
                return stored(context.getRoot(), Cluster.class, Fixtures::cluster)
                        .running();
            }
            return stored(
                    context,
                    Lab.class,
                    () -> new Lab(context.getRequiredTestMethod().getName()));
        } catch (IOException e) {
            throw new ParameterResolutionException("The " + type.getSimpleName() + " did not start", e);
        }
    }

    private static Cluster cluster() throws IOException, InterruptedException {
        return new Cluster(Docker.isUsed() ? new ContainerBackends() : new LocalBackends());
    }

    private static <T extends AutoCloseable> T stored(ExtensionContext context, Class<T> type, Callable<T> maker) {
        return type.cast(context.getStore(NAMESPACE)
                .computeIfAbsent(type, key -> new Open(make(maker)), Open.class)
                .fixture());
    }

    private static <T> T make(Callable<T> maker) {
        try {
            return maker.call();
        } catch (Exception e) {
            throw new ParameterResolutionException("A fixture could not be made", e);
        }
    }
}
