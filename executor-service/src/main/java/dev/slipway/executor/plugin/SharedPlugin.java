package dev.slipway.executor.plugin;

import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.contracts.api.Problem;
import dev.slipway.executor.plugin.process.Launch;
import dev.slipway.executor.plugin.process.Link;
import dev.slipway.executor.plugin.process.PluginProcess;
import dev.slipway.executor.plugin.protocol.Call;
import dev.slipway.executor.plugin.protocol.Calls;
import dev.slipway.executor.plugin.protocol.Catalog;
import dev.slipway.executor.plugin.protocol.Message;
import dev.slipway.executor.plugin.protocol.Rpc;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A plugin's process with one {@code provider} block, which the steps of one run share. */
final class SharedPlugin {
    /** A step may hold hundreds of instances, and a cloud would throttle that many reads at once. */
    private static final int QUESTIONS_AT_ONCE = 16;

    /**
     * A plugin can only be told to stop all that it does, so no two runs share one.
     *
     * @param configuration absent for a process that is only asked for schemas and functions
     */
    record Key(String run, Launch launch, @Nullable Value configuration) {}

    /** It takes no further call if one of the {@code problems} is an error. */
    record Ready(Link link, Catalog catalog, List<Problem> problems) {}

    final Key key;
    final PluginProcess process;
    final CompletableFuture<Ready> ready = new CompletableFuture<>();
    final Semaphore questions = new Semaphore(QUESTIONS_AT_ONCE);
    private final AtomicBoolean stopped = new AtomicBoolean();

    SharedPlugin(Key key, PluginProcess process) {
        this.key = key;
        this.process = process;
    }

    /** Runs on a thread of its own, since the step that asks first may be stopped while others wait. */
    void prepare(Catalogs catalogs) {
        try {
            Link link = process.link().join();
            List<Problem> problems = new ArrayList<>();
            Catalog catalog = catalogs.find(key.launch())
                    .filter(known -> !known.mustBeAskedFirst())
                    .orElse(null);
            if (catalog == null) {
                Call.Reply<Catalog> described = ask(link, Calls.schema(link.protocol()));
                if (described.failed()) {
                    ready.complete(new Ready(link, described.value(), described.problems()));
                    return;
                }
                catalog = catalogs.keep(key.launch(), described.value());
            }
            if (key.configuration() != null) {
                configure(link, catalog.providerBlock(), problems);
            }
            ready.complete(new Ready(link, catalog, List.copyOf(problems)));
        } catch (RuntimeException | Error e) {
            ready.completeExceptionally(e);
        }
    }

    /** Asks it to cut short what it is doing. */
    void stop(Link link) {
        if (stopped.compareAndSet(false, true)) {
            var unused = link.call(Rpc.STOP, new Message());
        }
    }

    private void configure(Link link, BlockSchema schema, List<Problem> problems) {
        Value arguments = PluginSchemas.conform(key.configuration(), schema);
        Call.Reply<Message> checked = ask(link, Calls.validateProvider(arguments, schema.type()));
        problems.addAll(checked.problems());
        if (!checked.failed()) {
            problems.addAll(ask(link, Calls.configure(arguments, schema.type())).problems());
        }
    }

    private static <T> Call.Reply<T> ask(Link link, Call<T> call) {
        return call.reader()
                .apply(Message.parse(link.call(call.rpc(), call.request()).join()));
    }
}
