package dev.slipway.executor.openstack.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.control.Backoff;
import dev.slipway.executor.provider.ProviderException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Sends a session's requests, a few at a time, and repeats those that can be repeated. */
final class Transport implements AutoCloseable {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(15);
    private static final Duration REPLY_LIMIT = Duration.ofMinutes(3);
    private static final String UNREACHABLE = "openstack_unreachable";
    private static final String LOST = "openstack_reply_lost";

    /**
     * @param service its name in messages
     * @param repeatable whether it may be sent again when it is not known what became of it
     * @param unclaimed gets a successful reply that comes after the executor has let go of the step
     */
    record Request(
            String service,
            String method,
            String url,
            Map<String, String> headers,
            @Nullable Object body,
            boolean repeatable,
            Consumer<Reply> unclaimed) {
        @Override
        public String toString() {
            return method + " " + url;
        }
    }

    private final HttpClient client;
    private final Proxies proxies;
    private final Semaphore slots = new Semaphore(Session.CALLS_AT_ONCE, true);
    /** The session, and each piece of work that may outlast it. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final long mostRetries;
    private final boolean noCache;

    Transport(SSLContext tls, Proxies proxies, long mostRetries, boolean noCache) {
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_LIMIT)
                .sslContext(tls)
                .proxy(proxies)
                .build();
        this.proxies = proxies;
        this.mostRetries = mostRetries;
        this.noCache = noCache;
    }

    static boolean isUrl(String text) {
        try {
            URI url = new URI(text);
            return text.matches("(?i)https?://.*")
                    && url.getHost() != null
                    && url.getPort() <= 65535
                    && url.getRawUserInfo() == null
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /** Gives the last reply, whatever its status. Passing faults are retried for as long as {@code patience}. */
    Reply send(Request request, Duration patience, Call call) {
        Instant start = Instant.now();
        for (int failures = 1; ; failures++) {
            Duration pause = Backoff.after(failures);
            boolean spent = failures > mostRetries || Instant.now().isAfter(start.plus(patience));
            ProviderException failure;
            try {
                Reply reply = exchange(request, call);
                boolean faulty = reply.status() >= 500 && reply.status() != 501;
                // Throttling lasts as long as the operation may.
                if (reply.isThrottled() ? failures > mostRetries : spent || !faulty || !request.repeatable()) {
                    return reply;
                }
                pause = Collections.max(List.of(pause, reply.retryAfter()));
                failure = reply.failure(request.service());
            } catch (ProviderException e) {
                if (spent || !(e.code().equals(UNREACHABLE) || (e.code().equals(LOST) && request.repeatable()))) {
                    throw e;
                }
                failure = e;
            }
            String said = failure.getMessage();
            if (failures == 5) {
                call.notice("Trying again. " + said);
            }
            call.pause(pause, () -> request.service() + ". Before that, " + said.replaceFirst("\\.$", ""));
        }
    }

    /** Requests can be sent until the work has ended, even if the session is closed meanwhile. */
    void stayOpenFor(CompletableFuture<?> work) {
        users.incrementAndGet();
        var unused = work.whenComplete((result, failure) -> release());
    }

    @Override
    public void close() {
        release();
    }

    private void release() {
        if (users.decrementAndGet() == 0) {
            client.shutdown();
        }
    }

    private Reply exchange(Request request, Call call) {
        HttpRequest built = build(request);
        // A bad proxy setting fails here, in its own words.
        var unused = proxies.select(built.uri());
        takeSlot(call);
        CompletableFuture<Reply> reply = client.sendAsync(built, HttpResponse.BodyHandlers.ofString(UTF_8))
                // The request's own limit ends with the reply's headers.
                .orTimeout(REPLY_LIMIT.plusSeconds(5).toSeconds(), TimeUnit.SECONDS)
                .handle((response, failure) -> {
                    slots.release();
                    if (failure != null) {
                        throw explain(request, failure);
                    }
                    return new Reply(response);
                });
        try {
            return call.join(() -> request.service() + " to answer", reply);
        } catch (CancellationException e) {
            stayOpenFor(reply.thenAccept(late -> {
                if (late.isSuccess()) {
                    request.unclaimed().accept(late);
                }
            }));
            throw e;
        }
    }

    private void takeSlot(Call call) {
        try {
            do {
                call.check();
            } while (!slots.tryAcquire(1, TimeUnit.SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The executor has let go of the step");
        }
    }

    private HttpRequest build(Request request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(URI.create(request.url()))
                .timeout(REPLY_LIMIT)
                .header("Accept", "application/json")
                .header("User-Agent", "Slipway");
        request.headers().forEach(builder::header);
        if (noCache) {
            builder.header("Cache-Control", "no-cache");
        }
        if (request.body() == null) {
            return builder.method(request.method(), HttpRequest.BodyPublishers.noBody())
                    .build();
        }
        String json = Wire.MAPPER.valueToTree(request.body()).toString();
        return builder.header("Content-Type", "application/json")
                .method(request.method(), HttpRequest.BodyPublishers.ofString(json))
                .build();
    }

    private static ProviderException explain(Request request, Throwable failure) {
        String service = request.service() + " at " + URI.create(request.url()).getAuthority();
        List<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .toList();
        Predicate<Class<?>> has = type -> causes.stream().anyMatch(type::isInstance);
        String detail = causes.stream()
                .filter(cause -> !(cause instanceof CompletionException))
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse("");
        if (has.test(CertificateException.class)) {
            return new ProviderException(
                    "openstack_tls",
                    "The certificate of " + service + " is not trusted: " + detail
                            + ". Set cacert_file or OS_CACERT to its authority.");
        }
        if (has.test(UnresolvedAddressException.class)) {
            return new ProviderException(UNREACHABLE, service + " cannot be reached: its name does not resolve.");
        }
        if (has.test(ConnectException.class)
                || has.test(HttpConnectTimeoutException.class)
                || has.test(SSLHandshakeException.class)) {
            return new ProviderException(
                    UNREACHABLE,
                    service + " cannot be reached: " + (detail.isEmpty() ? "the connection was refused" : detail)
                            + ".");
        }
        return ProviderException.uncertain(
                LOST, service + " did not answer" + (detail.isEmpty() ? "" : ": " + detail) + ".");
    }
}
