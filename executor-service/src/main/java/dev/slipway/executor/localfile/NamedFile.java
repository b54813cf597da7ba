package dev.slipway.executor.localfile;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Workplace;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file that an argument names. Messages show the {@code written} value, which hides itself if it is sensitive. */
record NamedFile(Value written, Path path) {
    static NamedFile of(Workplace place, String argument, Value written) {
        try {
            return new NamedFile(written, place.resolve(written.asString(), argument));
        } catch (FailureException e) {
            throw new ProviderException(e.code(), e.getMessage());
        }
    }

    /** Refuses a device or a pipe, which may never end. */
    InputStream open() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw failure("read", attributes.isDirectory() ? "It is a directory" : "It is not a regular file");
            }
            return Files.newInputStream(path);
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    ProviderException failure(String verb, IOException cause) {
        return failure(verb, Reasons.of(cause));
    }

    ProviderException failure(String verb, String reason) {
        return new ProviderException("local_file", "Cannot " + verb + " " + written + ": " + reason + ".");
    }
}
