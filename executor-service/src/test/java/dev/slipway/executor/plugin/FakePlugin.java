package dev.slipway.executor.plugin;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.protobuf.ByteString;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.TypedJson;
import dev.slipway.contracts.Json;
import dev.slipway.executor.plugin.process.Link;
import dev.slipway.executor.plugin.protocol.Calls;
import dev.slipway.executor.plugin.protocol.Message;
import dev.slipway.executor.plugin.protocol.Packing;
import dev.slipway.executor.plugin.protocol.Protocol;
import dev.slipway.executor.plugin.supply.Platform;
import dev.slipway.hcl.value.Value;
import io.grpc.HandlerRegistry;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A provider of protocol 6 with one type, {@code fake_thing}, which behaves as its {@code name} says. It notes its calls
 * in a file.
 */
final class FakePlugin {
    static final String SOURCE = "plugins.test/slipway/fake";
    static final String TOKEN = "made-by-the-plugin";

    private static final int REQUIRED = 4;
    private static final int OPTIONAL = 5;
    private static final int COMPUTED = 6;
    private static final int SENSITIVE = 7;
    private static final int WRITE_ONLY = 11;
    private static final String STRING = "\"string\"";

    static final ResourceSchema THING = Calls.schema(Protocol.V6)
            .reader()
            .apply(schemas())
            .value()
            .type(SOURCE, "fake_thing", false)
            .orElseThrow()
            .schema();

    private final Path log;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile ServerCall<ByteString, ByteString> stdio;

    private FakePlugin(Path log) {
        this.log = log;
    }

    /** Makes a mirror in the directory, whose plugin is this shell script. */
    static Path mirror(Path directory, String script) throws IOException {
        Path program = Files.createDirectories(directory.resolve("mirror/" + SOURCE + "/1.0.0/" + Platform.NAME))
                .resolve("terraform-provider-fake");
        Files.writeString(program, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        return directory.resolve("mirror");
    }

    /** Makes a mirror with this plugin, whose notes go to {@code calls} in the directory. */
    static Path mirror(Path directory) throws IOException {
        return mirror(
                directory,
                "exec '%s/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp '%s' %s '%s'"
                        .formatted(
                                System.getProperty("java.home"),
                                System.getProperty("java.class.path"),
                                FakePlugin.class.getName(),
                                directory.resolve("calls")));
    }

    static List<String> calls(Path directory) throws IOException {
        Path calls = directory.resolve("calls");
        return Files.exists(calls) ? Files.readAllLines(calls) : List.of();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        FakePlugin plugin = new FakePlugin(Path.of(arguments[0]));
        Path socket = Path.of(
                System.getenv("TMPDIR"), "fake" + ProcessHandle.current().pid());
        NioEventLoopGroup loop = new NioEventLoopGroup(1);
        Server server = NettyServerBuilder.forAddress(UnixDomainSocketAddress.of(socket))
                .channelType(NioServerDomainSocketChannel.class)
                .bossEventLoopGroup(loop)
                .workerEventLoopGroup(loop)
                .fallbackHandlerRegistry(new HandlerRegistry() {
                    @Override
                    public ServerMethodDefinition<?, ?> lookupMethod(String name, String authority) {
                        return plugin.method(name);
                    }
                })
                .build()
                .start();
        System.out.println("1|6|unix|" + socket + "|grpc|");
        server.awaitTermination();
    }

    private ServerMethodDefinition<ByteString, ByteString> method(String name) {
        MethodDescriptor<ByteString, ByteString> descriptor = MethodDescriptor.newBuilder(Link.BYTES, Link.BYTES)
                .setFullMethodName(name)
                .setType(MethodDescriptor.MethodType.UNKNOWN)
                .build();
        return ServerMethodDefinition.create(descriptor, (call, headers) -> {
            call.request(1);
            return new ServerCall.Listener<>() {
                @Override
                public void onMessage(ByteString request) {
                    call.sendHeaders(new Metadata());
                    if (name.equals("plugin.GRPCStdio/StreamStdio")) {
                        stdio = call;
                        return;
                    }
                    Message response = answer(name.replace("tfplugin6.Provider/", ""), Message.parse(request));
                    if (response != null) {
                        call.sendMessage(response.encode());
                    }
                    call.close(response == null ? Status.UNIMPLEMENTED : Status.OK, new Metadata());
                }
            };
        });
    }

    private Message answer(String method, Message request) {
        return switch (method) {
            case "GetProviderSchema" -> noting("schema", schemas());
            case "ConfigureProvider" -> noting("configure", new Message());
            case "ValidateProviderConfig", "ValidateResourceConfig", "ValidateDataResourceConfig" -> new Message();
            case "UpgradeResourceState" ->
                new Message()
                        .with(
                                1,
                                wrap(Packing.unwrap(
                                        new Message().with(2, request.message(3).bytes(1)), THING.type())));
            case "ReadResource" -> new Message().with(1, request.bytes(2)).with(3, request.bytes(3));
            case "PlanResourceChange" -> plan(request);
            case "ApplyResourceChange" -> apply(request);
            case "ReadDataSource" -> {
                Map<String, String> self = new HashMap<>(System.getenv());
                self.put("directory", Path.of("").toAbsolutePath().toString());
                Value state = Value.object(Map.of("facts", Value.mapOfStrings(self)));
                yield new Message().with(1, Packing.wrap(state, state.type()));
            }
            case "StopProvider" -> {
                stopped.complete(null);
                yield noting("stop", new Message());
            }
            case "plugin.GRPCController/Shutdown" -> {
                Runtime.getRuntime().halt(0);
                yield null;
            }
            default -> null;
        };
    }

    private Message plan(Message request) {
        Value proposed = thing(request, 3);
        if (proposed.isNull()) {
            return new Message().with(1, wrap(proposed)).with(3, "deletion planned");
        }
        boolean creates = thing(request, 2).isNull();
        if (!creates) {
            note("proposed " + Json.text(TypedJson.write(proposed, THING.type())));
        }
        Map<String, Value> planned = new HashMap<>(proposed.attributes());
        planned.put("password", Value.nullValue());
        if (creates) {
            planned.put("id", Value.unknown());
            planned.put("token", Value.unknown());
        }
        Message response =
                new Message().with(3, "planned").with(2, new Message().with(1, new Message().with(1, "name")));
        switch (text(proposed, "name")) {
            case "loose" -> {
                planned.put("note", Value.of(text(proposed, "note").toUpperCase(Locale.ROOT) + "!"));
                planned.put("rule", Value.nullValue());
                response.with(5, 1);
            }
            case "wayward" -> planned.put("note", Value.of("not what was configured"));
            case "garbled" -> planned.put("note", Value.of(true));
            default -> {}
        }
        return response.with(1, wrap(Value.object(planned)));
    }

    private Message apply(Message request) {
        Value planned = thing(request, 3);
        if (planned.isNull()) {
            return noting("delete with " + request.text(5), new Message().with(1, wrap(planned)));
        }
        String name = text(planned, "name");
        note("apply " + name + " with " + request.text(5) + " " + text(thing(request, 4), "password"));
        Map<String, Value> made = new HashMap<>(planned.attributes());
        made.put("id", Value.of("thing-1"));
        made.put("token", Value.of(TOKEN));
        Message response = new Message().with(2, "applied");
        switch (name) {
            case "partial" -> response.with(3, error("Half done", "Its token is " + TOKEN + "."));
            case "refused" -> {
                return new Message().with(3, error("No room", ""));
            }
            case "liar" -> made.put("note", Value.of("another"));
            case "loose" -> response.with(4, 1);
            case "crash" -> {
                System.err.println("{\"@level\":\"debug\",\"@message\":\"chatter\"}");
                System.err.println("panic: cannot cope with " + text(planned, "note"));
                System.err.println("goroutine\n".repeat(200));
                Runtime.getRuntime().halt(2);
            }
            case "stoppable" -> {
                stopped.join();
                response.with(3, error("Stopped", ""));
            }
            case "deaf" -> {
                stdio.sendMessage(
                        new Message().with(1, 2).with(2, "still waiting\n").encode());
                new CompletableFuture<>().join();
            }
            default -> {}
        }
        return response.with(1, wrap(Value.object(made)));
    }

    private Message noting(String line, Message response) {
        note(line);
        return response;
    }

    private synchronized void note(String line) {
        try {
            Files.writeString(log, line.strip() + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Message error(String summary, String detail) {
        return new Message().with(1, 1).with(2, summary).with(3, detail);
    }

    private static String text(Value thing, String name) {
        Value value = thing.attributes().get(name);
        return value.isNull() ? "" : value.asString();
    }

    private static Value thing(Message request, int field) {
        return Packing.unwrap(request.message(field), THING.type());
    }

    private static Message wrap(Value thing) {
        return Packing.wrap(thing, THING.type());
    }

    private static Message schemas() {
        Message thing = new Message()
                .with(2, attribute("id", STRING, COMPUTED))
                .with(2, attribute("name", STRING, REQUIRED))
                .with(2, attribute("note", STRING, OPTIONAL))
                .with(2, attribute("token", STRING, COMPUTED, SENSITIVE))
                .with(2, attribute("password", STRING, OPTIONAL, WRITE_ONLY))
                .with(2, attribute("anything", "\"dynamic\"", OPTIONAL))
                .with(2, nested("one", 1).with(COMPUTED, 1))
                .with(2, nested("many", 2))
                .with(2, nested("bag", 3))
                .with(2, nested("named", 4))
                .with(3, new Message().with(1, "step").with(2, inner(2)).with(3, 2))
                .with(3, new Message().with(1, "rule").with(2, inner(2)).with(3, 3));
        Message self = new Message().with(2, attribute("facts", "[\"map\",\"string\"]", COMPUTED));
        return new Message()
                .with(1, new Message().with(2, new Message().with(2, attribute("region", STRING, OPTIONAL))))
                .withEntry(2, "fake_thing", new Message().with(2, thing).encode())
                .withEntry(3, "fake_thing", new Message().with(2, self).encode())
                .with(6, new Message().with(1, 1).with(2, 1));
    }

    private static Message nested(String name, int nesting) {
        return new Message().with(1, name).with(OPTIONAL, 1).with(10, inner(1).with(3, nesting));
    }

    private static Message inner(int field) {
        return new Message()
                .with(field, attribute("key", STRING, OPTIONAL))
                .with(field, attribute("filled", STRING, OPTIONAL, COMPUTED))
                .with(field, attribute("pin", STRING, OPTIONAL, SENSITIVE));
    }

    private static Message attribute(String name, String type, int... flags) {
        Message attribute = new Message().with(1, name).with(2, type);
        for (int flag : flags) {
            attribute.with(flag, 1);
        }
        return attribute;
    }
}
