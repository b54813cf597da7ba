package dev.slipway.gateway.http;

import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.core.multipart.MultipartParser;

/** Tells a request that the HTTP layer could not parse from a fault of the server. Most have no exception of their own. */
final class Unreadable {
    private Unreadable() {}

    /** What to tell the caller, if the failure is the caller's. */
    static Optional<String> reason(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof MultipartParser.MalformedMessageException) {
            return Optional.of("A part of the form has a malformed header.");
        }
        if (failure instanceof IOException && message.contains("parsing multipart request")) {
            return Optional.of("The form ends before its closing boundary.");
        }
        if (failure instanceof UnsupportedEncodingException) {
            return Optional.of("The request names a charset that is not known. Use UTF-8.");
        }
        if (failure instanceof IllegalArgumentException && message.startsWith("Failed to parse media type")) {
            return Optional.of("The Content-Type or the Accept header is not a media type, such as application/json.");
        }
        return Optional.ofNullable(failure.getCause()).flatMap(Unreadable::reason);
    }
}
