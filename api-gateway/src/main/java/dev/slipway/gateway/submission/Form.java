package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.gateway.http.Parameters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jboss.resteasy.reactive.server.multipart.FileItem;
import org.jboss.resteasy.reactive.server.multipart.FormValue;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;

/** A form with a request and a bundle. */
final class Form {
    private final Map<String, Collection<FormValue>> parts;

    Form(MultipartFormDataInput form) {
        this.parts = form.getValues();
        if (!parts.containsKey("bundle")
                || !Set.of("request", "bundle").containsAll(parts.keySet())
                || parts.values().stream().anyMatch(values -> values.size() != 1)) {
            throw Parameters.bad("The form must have two parts: \"request\", in JSON, and \"bundle\", a tar.gz file.");
        }
    }

    /** A form without the part has a request with no fields. */
    InputStream request() throws IOException {
        if (!parts.containsKey("request")) {
            return new ByteArrayInputStream("{}".getBytes(UTF_8));
        }
        FormValue part = part("request");
        return part.isFileItem()
                ? part.getFileItem().getInputStream()
                : new ByteArrayInputStream(part.getValue().getBytes(UTF_8));
    }

    FileItem bundle() {
        FormValue part = part("bundle");
        if (!part.isFileItem()) {
            throw Parameters.bad("The part \"bundle\" must be a file, as from curl -F bundle=@bundle.tar.gz.");
        }
        return part.getFileItem();
    }

    private FormValue part(String name) {
        return requireNonNull(parts.get(name)).iterator().next();
    }
}
