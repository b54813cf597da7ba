package dev.slipway.cli.shell;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/**
 * This process's signals. A shutdown hook cannot see a second Ctrl-C, so this uses {@code sun.misc.Signal}, which the
 * JDK keeps for the purpose. Naming that class draws a compiler warning that cannot be turned off, hence the reflection.
 */
final class ProcessSignals implements Signals {
    @Override
    public Subscription subscribe(String name, Runnable handler) {
        try {
            Class<?> signalType = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Method handle = signalType.getMethod("handle", signalType, handlerType);
            Object signal = signalType.getConstructor(String.class).newInstance(name);
            Object previous = handle.invoke(null, signal, adapt(handler, handlerType));
            return () -> {
                try {
                    handle.invoke(null, signal, previous);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("Cannot restore the handler of SIG" + name, e);
                }
            };
        } catch (ReflectiveOperationException noSuchSignalHere) {
            return () -> {};
        }
    }

    private static Object adapt(Runnable handler, Class<?> handlerType) {
        return Proxy.newProxyInstance(
                ProcessSignals.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass().equals(Object.class)) {
                        return method.invoke(handler, arguments);
                    }
                    handler.run();
                    return null;
                });
    }
}
