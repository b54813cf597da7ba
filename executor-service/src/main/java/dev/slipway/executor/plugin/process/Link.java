package dev.slipway.executor.plugin.process;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.slipway.executor.plugin.protocol.Message;
import dev.slipway.executor.plugin.protocol.Protocol;
import dev.slipway.executor.plugin.protocol.Rpc;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** A gRPC connection to a plugin's socket. No call is ever sent twice. */
public final class Link implements AutoCloseable {
    public static final MethodDescriptor.Marshaller<ByteString> BYTES = new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(ByteString value) {
            return value.newInput();
        }

        @Override
        public ByteString parse(InputStream stream) {
            try {
                return UnsafeByteOperations.unsafeWrap(stream.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    };

    private static final int LARGEST_RESPONSE = 128 << 20;
    private static final EventLoopGroup LOOP =
            new NioEventLoopGroup(1, new DefaultThreadFactory("plugin-calls", /* daemon= */ true));

    private final Protocol protocol;
    private final ManagedChannel channel;

    Link(Protocol protocol, Path socket) {
        this.protocol = protocol;
        this.channel = NettyChannelBuilder.forAddress(
                        UnixDomainSocketAddress.of(socket), InsecureChannelCredentials.create())
                .channelFactory(NioDomainSocketChannel::new, UnixDomainSocketAddress.class)
                .eventLoopGroup(LOOP)
                .withOption(ChannelOption.SO_KEEPALIVE, null)
                .overrideAuthority("localhost")
                .directExecutor()
                .disableRetry()
                // A Go server ends a connection that pings it often, as tuning the window would.
                .flowControlWindow(4 << 20)
                .maxInboundMessageSize(LARGEST_RESPONSE)
                .build();
    }

    public Protocol protocol() {
        return protocol;
    }

    /** Cancelling the future cancels the call. A call that fails gives an {@link io.grpc.StatusException}. */
    public CompletableFuture<ByteString> call(Rpc rpc, Message request) {
        return call(rpc.method(protocol), request);
    }

    CompletableFuture<ByteString> call(String method, Message request) {
        return start(method, MethodDescriptor.MethodType.UNARY, request, response -> {});
    }

    /** The reader must not block. */
    void stream(String method, Consumer<ByteString> reader) {
        var unused = start(method, MethodDescriptor.MethodType.SERVER_STREAMING, new Message(), reader);
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }

    private CompletableFuture<ByteString> start(
            String method, MethodDescriptor.MethodType type, Message request, Consumer<ByteString> reader) {
        ClientCall<ByteString, ByteString> call = channel.newCall(
                MethodDescriptor.newBuilder(BYTES, BYTES)
                        .setFullMethodName(method)
                        .setType(type)
                        .build(),
                CallOptions.DEFAULT);
        CompletableFuture<ByteString> answer = new CompletableFuture<>();
        AtomicReference<ByteString> last = new AtomicReference<>(ByteString.EMPTY);
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(ByteString response) {
                        last.set(response);
                        reader.accept(response);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        if (status.isOk()) {
                            answer.complete(last.get());
                        } else {
                            answer.completeExceptionally(status.asException());
                        }
                    }
                },
                new Metadata());
        call.request(Integer.MAX_VALUE);
        call.sendMessage(request.encode());
        call.halfClose();
        var unused = answer.whenComplete((response, failure) -> {
            if (answer.isCancelled()) {
                call.cancel("Nobody waits for it", null);
            }
        });
        return answer;
    }
}
