package dev.slipway.executor.openstack.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Stands in front of one service, as its entry in {@code endpoint_overrides}, and spoils the requests that a test picks. */
public final class FaultProxy implements AutoCloseable {
    private static final List<String> FORWARDED =
            List.of("X-Auth-Token", "Content-Type", "Accept", "OpenStack-API-Version");

    public record Reply(int status, String body) {}

    /** Gives the reply, or null to close the connection without one. */
    @FunctionalInterface
    public interface Fault {
        Reply answer(Supplier<Reply> service);

        static Fault lostReply() {
            return service -> {
                var unused = service.get();
                return null;
            };
        }

        static Fault status(int status) {
            return service -> new Reply(status, "{\"fault\": {\"message\": \"Not now.\"}}");
        }
    }

    /** Keeps a request, or its reply, until it is released. */
    public static final class Hold {
        private final CompletableFuture<Void> reached = new CompletableFuture<>();
        private final CompletableFuture<Void> released = new CompletableFuture<>();
        private final CompletableFuture<Reply> answered = new CompletableFuture<>();

        public Fault request() {
            return service -> {
                stay();
                answered.complete(service.get());
                return answered.join();
            };
        }

        public Fault reply() {
            return service -> {
                answered.complete(service.get());
                stay();
                return answered.join();
            };
        }

        public void awaitReached() {
            reached.orTimeout(4, TimeUnit.MINUTES).join();
        }

        /** Gives the service's reply. */
        public Reply release() {
            released.complete(null);
            return answered.orTimeout(4, TimeUnit.MINUTES).join();
        }

        private void stay() {
            reached.complete(null);
            released.orTimeout(10, TimeUnit.MINUTES).join();
        }
    }

    private record Rule(String request, Fault fault) {}

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    private final String target;
    private final List<Rule> rules = new ArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    public FaultProxy(String target) throws IOException {
        this.target = target;
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Spoils the next request that is as in "POST /servers". Several faults for one request take turns. */
    public synchronized FaultProxy once(String request, Fault fault) {
        rules.add(new Rule(request, fault));
        return this;
    }

    /** How many requests have matched a pattern such as "GET /servers/.*". */
    public long count(String pattern) {
        return requests.stream().filter(request -> request.matches(pattern)).count();
    }

    @Override
    public void close() {
        server.stop(0);
        client.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request =
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
            requests.add(request);
            HttpRequest.Builder onward = HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI()))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()));
            FORWARDED.forEach(name -> exchange.getRequestHeaders()
                    .getOrDefault(name, List.of())
                    .forEach(value -> onward.header(name, value)));
            Reply reply = take(request).answer(() -> {
                HttpResponse<String> response = client.sendAsync(onward.build(), HttpResponse.BodyHandlers.ofString())
                        .join();
                return new Reply(response.statusCode(), response.body());
            });
            if (reply != null) {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private synchronized Fault take(String request) {
        Optional<Rule> rule =
                rules.stream().filter(one -> one.request().equals(request)).findFirst();
        rule.ifPresent(rules::remove);
        return rule.map(Rule::fault).orElse(Supplier::get);
    }
}
