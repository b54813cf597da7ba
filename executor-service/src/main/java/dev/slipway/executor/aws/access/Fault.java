package dev.slipway.executor.aws.access;

import static java.util.Objects.requireNonNullElse;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.route53.model.InvalidChangeBatchException;

/** One failed request, in words for the user, and what it says about trying again. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Set<String> BUSY =
            Set.of("PriorRequestNotComplete", "IDPCommunicationError", "ConcurrentTagAccess");
    /** EC2 gives these the status of a server's fault, though they are its considered answer. */
    private static final Pattern NO_CAPACITY =
            Pattern.compile("(Server\\.)?(Insufficient\\w*Capacity\\w*|UnfulfillableCapacity)");

    enum Kind {
        /** It had no effect, and another try would fail too. */
        REFUSED,
        THROTTLED,
        /** No connection was made. */
        UNSENT,
        /** It may have had its effect. */
        UNCERTAIN
    }

    final Kind kind;
    final String code;

    private Fault(Kind kind, String code, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.code = code;
    }

    static Fault of(Service service, SdkException failure) {
        if (failure instanceof AwsServiceException answer) {
            return answered(service, answer);
        }
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        String reason = requireNonNullElse(
                causes.getLast().getMessage(), causes.getLast().getClass().getSimpleName());
        if (causes.stream()
                .anyMatch(cause ->
                        cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException)) {
            return new Fault(
                    Kind.REFUSED,
                    "aws_certificate",
                    "The TLS certificate of " + service.title + "'s endpoint is not trusted: " + reason
                            + ". Name its authority in custom_ca_bundle or AWS_CA_BUNDLE.");
        }
        if (causes.stream().anyMatch(Fault::precedesSending)) {
            return new Fault(
                    Kind.UNSENT, "aws_unreachable", "Cannot connect to " + service.title + ": " + reason + ".");
        }
        if (causes.stream().anyMatch(cause -> cause instanceof IllegalArgumentException)) {
            return new Fault(
                    Kind.REFUSED, "aws_request", "Cannot make the request to " + service.title + ": " + reason);
        }
        return new Fault(
                Kind.UNCERTAIN, "aws_no_reply", "No usable reply came from " + service.title + ": " + reason + ".");
    }

    private static Fault answered(Service service, AwsServiceException answer) {
        Optional<AwsErrorDetails> details = Optional.ofNullable(answer.awsErrorDetails());
        String code = details.map(AwsErrorDetails::errorCode).orElse("HTTP" + answer.statusCode());
        String reason = details.map(AwsErrorDetails::errorMessage).orElse("");
        if (answer instanceof InvalidChangeBatchException batch
                && !batch.messages().isEmpty()) {
            reason = String.join(" ", batch.messages());
        }
        if (code.contains("Signature")) {
            // The rest quotes the request, with its session token.
            reason = reason.lines()
                    .findFirst()
                    .orElse("")
                    .replaceFirst("(?i)(The Canonical String|Authorization=).*", "");
        }
        Kind kind = Kind.REFUSED;
        if (answer.isThrottlingException() || BUSY.contains(code)) {
            kind = Kind.THROTTLED;
        } else if ((answer.statusCode() >= 500
                        && answer.statusCode() != 501
                        && !NO_CAPACITY.matcher(code).matches())
                || code.startsWith("RequestTimeout")) {
            kind = Kind.UNCERTAIN;
        }
        return new Fault(
                kind, code, service.title + " answered " + code + (reason.isBlank() ? "." : ": " + reason.strip()));
    }

    private static boolean precedesSending(Throwable cause) {
        return cause instanceof ConnectException
                || cause instanceof ConnectTimeoutException
                || cause instanceof UnknownHostException
                || cause instanceof NoRouteToHostException
                || cause instanceof SSLHandshakeException
                // The server speaks plain HTTP.
                || (cause instanceof SSLException
                        && String.valueOf(cause.getMessage()).contains("unrecognized SSL message"));
    }
}
