package dev.slipway.executor.vsphere.soap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.provider.ProviderException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;

/** Makes single SOAP requests over HTTPS, a few at a time. */
public final class Endpoint implements AutoCloseable {
    private static final Duration CONNECTING = Duration.ofSeconds(20);
    private static final String COOKIE = "vmware_soap_session=";

    /** @param cookie the session that the reply opens, or empty */
    record Reply(Xml response, String cookie) {}

    private final URI address;
    private final Duration limit;
    private final HttpClient http;
    private final Semaphore slots = new Semaphore(Session.CALLS_AT_ONCE, true);

    /** @param limit on one request */
    public Endpoint(URI address, SSLContext trust, Duration limit) {
        this.address = address;
        this.limit = limit;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(trust)
                .connectTimeout(CONNECTING)
                .build();
    }

    Reply send(Xml request, String version, String cookie, Call call) {
        HttpRequest.Builder post = HttpRequest.newBuilder(address)
                .header("Content-Type", "text/xml; charset=utf-8")
                .header("SOAPAction", "urn:vim25/" + version)
                .header("User-Agent", "Slipway")
                .timeout(limit)
                .POST(HttpRequest.BodyPublishers.ofString(Envelope.around(request), UTF_8));
        if (!cookie.isEmpty()) {
            post.header("Cookie", cookie);
        }
        HttpResponse<byte[]> response = exchange(request.name(), post.build(), call);
        Xml body = Envelope.open(response.body()).orElseThrow(() -> notSoap(request.name(), response.statusCode()));
        if (body.name().equals("Fault")) {
            Xml detail = body.child("detail").children().stream().findFirst().orElse(Xml.of("fault"));
            throw Faults.of("carry out " + request.name(), body.text("faultstring"), detail);
        }
        return new Reply(
                body,
                response.headers().allValues("Set-Cookie").stream()
                        .filter(header -> header.startsWith(COOKIE))
                        .map(header -> header.split(";", 2)[0])
                        .findFirst()
                        .orElse(""));
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private HttpResponse<byte[]> exchange(String method, HttpRequest request, Call call) {
        takeSlot(call);
        CompletableFuture<HttpResponse<byte[]>> sent = http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            // The request's own limit ends with the headers of the reply.
            return call.join(
                    () -> "vCenter to answer " + method,
                    sent.copy().orTimeout(limit.toSeconds(), TimeUnit.SECONDS).exceptionally(failure -> {
                        throw explain(method, failure);
                    }));
        } finally {
            sent.cancel(true);
            slots.release();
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

    private ProviderException explain(String method, Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        String reason = requireNonNullElse(
                causes.getLast().getMessage(), causes.getLast().getClass().getSimpleName());
        String server = "vCenter at " + address.getAuthority();
        if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
            return new ProviderException(
                    "vcenter_untrusted",
                    "The certificate of " + server + " is not trusted: " + reason
                            + ". Name the file of its authority in SSL_CERT_FILE, or set allow_unverified_ssl.");
        }
        if (causes.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
            return new ProviderException(Faults.UNREACHABLE, "There is no address for " + server + ".");
        }
        if (causes.stream()
                .anyMatch(cause -> cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException)) {
            return new ProviderException(Faults.UNREACHABLE, server + " does not take connections.");
        }
        if (causes.stream().anyMatch(SSLHandshakeException.class::isInstance)) {
            return new ProviderException(Faults.UNREACHABLE, "TLS with " + server + " failed: " + reason + ".");
        }
        return ProviderException.uncertain(Faults.NO_REPLY, server + " did not answer " + method + ": " + reason + ".");
    }

    private ProviderException notSoap(String method, int status) {
        String message = address + " answered " + method + " with HTTP status " + status + ", and not in SOAP.";
        if (status == 429) {
            return new ProviderException(Faults.UNREACHABLE, message);
        }
        return status >= 500 || status == 200
                ? ProviderException.uncertain(Faults.NO_REPLY, message)
                : new ProviderException("not_vcenter", message);
    }
}
