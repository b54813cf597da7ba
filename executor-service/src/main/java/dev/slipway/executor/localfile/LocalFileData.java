package dev.slipway.executor.localfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.executor.provider.BuiltInDataSource;
import dev.slipway.executor.workplace.Workplace;
import dev.slipway.hcl.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Map;

/** The data sources {@code local_file} and {@code local_sensitive_file}. */
public final class LocalFileData implements BuiltInDataSource {
    /** The content travels twice in the step's result, and every service holds it in memory. */
    private static final int MOST_MEBIBYTES = 8;

    private final Workplace place;

    public LocalFileData(Workplace place) {
        this.place = place;
    }

    @Override
    public void read(Map<String, Value> attributes) {
        NamedFile file = NamedFile.of(place, "filename", requireNonNull(attributes.get("filename")));
        try (InputStream in = file.open()) {
            byte[] content = in.readNBytes(MOST_MEBIBYTES << 20);
            if (in.read() >= 0) {
                throw file.failure("read", "The limit on a data source's file is " + MOST_MEBIBYTES + " MiB");
            }
            attributes.put("content", Value.of(new String(content, UTF_8)));
            attributes.put("content_base64", Value.of(Base64.getEncoder().encodeToString(content)));
            attributes.putAll(Checksums.of(new ByteArrayInputStream(content)));
        } catch (IOException e) {
            throw file.failure("read", e);
        }
    }
}
