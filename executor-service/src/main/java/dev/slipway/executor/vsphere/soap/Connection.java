package dev.slipway.executor.vsphere.soap;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.hcl.value.Text;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** A login to vCenter, which is renewed when it has expired. */
public final class Connection implements AutoCloseable {
    public static final Ref SERVICE = new Ref("ServiceInstance", "ServiceInstance");
    /** How long a passing fault may last. */
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String OLDEST_VERSION = "6.5";
    /** Shorter, since a server that is down from the start is more likely a mistake. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(10);

    /** Sends a request in one session, and gives the response. */
    @FunctionalInterface
    public interface Sender {
        Xml send(Xml request);
    }

    private final Endpoint endpoint;
    private final Xml content;
    private final Xml login;
    private CompletableFuture<String> cookie = CompletableFuture.completedFuture("");

    private Connection(Endpoint endpoint, Xml content, String user, String password) {
        this.endpoint = endpoint;
        this.content = content;
        this.login = Xml.method("Login", content.ref("sessionManager"))
                .add("userName", user)
                .add("password", password);
    }

    public static Connection open(Endpoint endpoint, String user, String password, Call call) {
        try {
            Xml content = call.retry(
                            FIRST_PATIENCE,
                            Faults::isPassing,
                            () -> endpoint.send(
                                    Xml.method("RetrieveServiceContent", SERVICE), OLDEST_VERSION, "", call))
                    .response()
                    .child("returnval");
            if (!content.text("about.apiType").equals("VirtualCenter")
                    || !content.text("about.apiVersion").matches("\\d{1,4}(\\.\\d{1,4})*")) {
                throw new ProviderException(
                        "not_vcenter",
                        "Only vCenter can clone machines, and the server is "
                                + Text.quote(content.text("about.fullName")) + ".");
            }
            Connection connection = new Connection(endpoint, content, user, password);
            call.join(() -> "the login", connection.session(""));
            return connection;
        } catch (RuntimeException e) {
            endpoint.close();
            throw e;
        }
    }

    /** The {@code ServiceContent}, which names the server's managers. */
    public Xml content() {
        return content;
    }

    public String version() {
        return content.text("about.apiVersion");
    }

    public boolean isAtLeast(String version) {
        return Arrays.compare(numbers(version()), numbers(version)) >= 0;
    }

    /** For a request that changes nothing, and so is repeated after any passing fault. */
    public Xml ask(Xml request, Call call) {
        return converse(call, sender -> sender.send(request));
    }

    /** For such requests that belong together. They are all repeated if the session ends between them. */
    public <T> T converse(Call call, Function<Sender, T> requests) {
        return call.retry(PATIENCE, Faults::isPassing, () -> inSession(call, requests));
    }

    /** For a request that changes something. It is repeated only if it is known to have had no effect. */
    public Xml tell(Xml request, Call call) {
        return call.retry(
                PATIENCE,
                failure -> Faults.isPassing(failure) && !Faults.isLostReply(failure),
                () -> inSession(call, sender -> sender.send(request)));
    }

    @Override
    public void close() {
        try (endpoint) {
            Call call = Call.detached(Duration.ofSeconds(10));
            endpoint.send(
                    Xml.method("Logout", content.ref("sessionManager")),
                    version(),
                    call.join(() -> "the login", current()),
                    call);
        }
    }

    private <T> T inSession(Call call, Function<Sender, T> requests) {
        String first = call.join(() -> "the login", session(""));
        try {
            return requests.apply(
                    request -> endpoint.send(request, version(), first, call).response());
        } catch (ProviderException e) {
            if (!Faults.is(e, Faults.NOT_AUTHENTICATED)) {
                throw e;
            }
            String second = call.join(() -> "a new login", session(first));
            return requests.apply(
                    request -> endpoint.send(request, version(), second, call).response());
        }
    }

    private synchronized CompletableFuture<String> current() {
        return cookie;
    }

    /** One login serves all who find a session expired. A refused password is not sent again, which could lock the account. */
    private synchronized CompletableFuture<String> session(String expired) {
        boolean renew = cookie.isCompletedExceptionally()
                ? cookie.exceptionNow() instanceof RuntimeException failure && !Faults.is(failure, "InvalidLogin")
                : cookie.isDone() && cookie.resultNow().equals(expired);
        if (renew) {
            cookie = CompletableFuture.supplyAsync(this::logIn, Thread::startVirtualThread);
        }
        return cookie;
    }

    private String logIn() {
        Call call = Call.detached(PATIENCE);
        return call.retry(FIRST_PATIENCE, Faults::isPassing, () -> endpoint.send(login, version(), "", call))
                .cookie();
    }

    private static int[] numbers(String version) {
        return Stream.of(version.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
    }
}
