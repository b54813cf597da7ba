package dev.slipway.executor.aws.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.route53.Route53Client;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** An AWS account of its own in moto, behind a proxy that adds the delays and faults that moto lacks. */
public final class AwsProxy implements AutoCloseable {
    public static final String REGION = "us-east-1";
    public static final String ACCESS_KEY = "AKIATESTTESTTESTTEST";
    public static final String SECRET_KEY = "a-secret-for-moto-alone";
    /** In place of an action, for a rule that sees every request. */
    public static final String ANY = "*";

    private static final String ACCOUNT_HEADER = "x-moto-account-id";
    private static final AtomicLong ACCOUNTS = new AtomicLong(100_000_000_000L);

    private record Entry(String action, Rule rule) {}

    private final URI moto = Moto.url();
    private final String account = String.valueOf(ACCOUNTS.incrementAndGet());
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final List<Entry> rules = new CopyOnWriteArrayList<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private Ec2Client ec2;
    private Route53Client route53;

    static {
        // Otherwise each reply's body waits 40 ms for the acknowledgement of its head.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public AwsProxy() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public String account() {
        return account;
    }

    /** All that a caller needs, with the metadata service and the user's own profiles shut out. */
    public Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL",
                url(),
                "AWS_REGION",
                REGION,
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_CONFIG_FILE",
                "/dev/null",
                "AWS_SHARED_CREDENTIALS_FILE",
                "/dev/null",
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    /** For the test's own requests, which no rule sees and nothing counts. */
    public synchronized Ec2Client ec2() {
        if (ec2 == null) {
            ec2 = direct(Ec2Client.builder());
        }
        return ec2;
    }

    /** As {@link #ec2}. */
    public synchronized Route53Client route53() {
        if (route53 == null) {
            route53 = direct(Route53Client.builder());
        }
        return route53;
    }

    /** The rule that was added last sees a request first. */
    public AwsProxy on(String action, Rule rule) {
        rules.add(new Entry(action, rule));
        return this;
    }

    public AwsProxy once(String action, Rule rule) {
        return times(1, action, rule);
    }

    public AwsProxy times(int times, String action, Rule rule) {
        AtomicInteger left = new AtomicInteger(times);
        return on(
                action,
                (request, next) -> left.getAndDecrement() > 0 ? rule.answer(request, next) : next.apply(request));
    }

    public void clearRules() {
        rules.clear();
    }

    /** In the order of their arrival, whatever became of them. */
    public List<Request> requests(String action) {
        return requests.stream()
                .filter(request -> action.equals(ANY) || request.action().equals(action))
                .toList();
    }

    public int count(String action) {
        return requests(action).size();
    }

    public void forgetRequests() {
        requests.clear();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.getFirst()));
            URI target = exchange.getRequestURI();
            Request request = new Request(
                    exchange.getRequestMethod(),
                    target.getRawPath() + (target.getRawQuery() == null ? "" : "?" + target.getRawQuery()),
                    headers,
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            String action = request.action();
            Reply reply = answer(
                    request,
                    rules.stream()
                            .filter(entry ->
                                    entry.action().equals(ANY) || entry.action().equals(action))
                            .toList());
            if (!reply.equals(Reply.LOST)) {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply answer(Request request, List<Entry> remaining) {
        try {
            return remaining.isEmpty()
                    ? forward(request)
                    : remaining
                            .getLast()
                            .rule()
                            .answer(request, next -> answer(next, remaining.subList(0, remaining.size() - 1)));
        } catch (InterruptedException closing) {
            return Reply.LOST;
        } catch (IOException | RuntimeException | AssertionError e) {
            // A status that is not retried, so that the test fails at once.
            return new Reply(
                    400,
                    "<ErrorResponse><Error><Code>BrokenProxy</Code><Message><![CDATA[" + e
                            + "]]></Message></Error></ErrorResponse>");
        }
    }

    /** One at a time, since moto's lists are not safe for several threads. */
    private Reply forward(Request request) throws IOException {
        synchronized (threads) {
            HttpURLConnection connection = (HttpURLConnection)
                    URI.create(moto + request.target()).toURL().openConnection(Proxy.NO_PROXY);
            connection.setRequestMethod(request.method());
            connection.setRequestProperty(ACCOUNT_HEADER, account);
            Stream.of("authorization", "content-type")
                    .filter(request.headers()::containsKey)
                    .forEach(name -> connection.setRequestProperty(
                            name, request.headers().get(name)));
            if (!request.body().isEmpty()) {
                connection.setDoOutput(true);
                connection.getOutputStream().write(request.body().getBytes(UTF_8));
            }
            int status = connection.getResponseCode();
            try (InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                return new Reply(status, body == null ? "" : new String(body.readAllBytes(), UTF_8));
            }
        }
    }

    private <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C direct(B builder) {
        return builder.httpClientBuilder(Apache5HttpClient.builder()
                        .socketTimeout(Duration.ofMinutes(3))
                        .proxyConfiguration(ProxyConfiguration.builder()
                                .useEnvironmentVariableValues(false)
                                .useSystemPropertyValues(false)
                                .build()))
                .endpointOverride(moto)
                .region(Region.of(REGION))
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
                .overrideConfiguration(overrides -> overrides
                        .putHeader(ACCOUNT_HEADER, account)
                        .defaultProfileFile(ProfileFile.aggregator().build()))
                .build();
    }

    @Override
    public synchronized void close() {
        server.stop(0);
        threads.shutdownNow();
        Stream.<SdkAutoCloseable>of(ec2, route53).filter(Objects::nonNull).forEach(SdkAutoCloseable::close);
    }
}
