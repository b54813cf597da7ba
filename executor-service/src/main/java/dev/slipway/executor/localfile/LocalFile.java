package dev.slipway.executor.localfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.contracts.bundle.Modes;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.executor.provider.BuiltInType;
import dev.slipway.executor.workplace.Workplace;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The resources {@code local_file} and {@code local_sensitive_file}. */
public final class LocalFile implements BuiltInType {
    private static final String FILENAME = "filename";
    private static final String FILE_PERMISSION = "file_permission";
    private static final String DIRECTORY_PERMISSION = "directory_permission";

    private final Workplace place;
    private final Value defaultPermission;

    public LocalFile(Workplace place, String defaultPermission) {
        this.place = place;
        this.defaultPermission = Value.of(defaultPermission);
    }

    @Override
    public List<String> plan(@Nullable Value prior, Map<String, Value> attributes) {
        for (String name : List.of(FILE_PERMISSION, DIRECTORY_PERMISSION)) {
            attributes.computeIfPresent(name, (key, given) -> given.isNull() ? defaultPermission : given);
        }
        for (String name : Checksums.NAMES) {
            attributes.put(
                    name,
                    prior == null
                            ? Value.unknown(Type.STRING)
                            : prior.attribute(name).orElseThrow());
        }
        return prior == null
                ? List.of()
                : prior.attributes().entrySet().stream()
                        .filter(before -> !before.getValue().equals(attributes.get(before.getKey())))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    @Override
    public void create(Map<String, Value> attributes, String clientToken) {
        NamedFile file = NamedFile.of(place, FILENAME, requireNonNull(attributes.get(FILENAME)));
        Supplier<InputStream> content = content(attributes);
        try {
            attributes.putAll(
                    Files.exists(file.path(), NOFOLLOW_LINKS)
                            ? overwrite(file, content, permission(attributes, FILE_PERMISSION))
                            : writeNew(file.path(), content, attributes, clientToken));
        } catch (IOException e) {
            throw file.failure("write", e);
        }
    }

    /** The directories that were made for it stay, and so does a directory that has taken its place. */
    @Override
    public void delete(Value prior) {
        NamedFile file = file(prior);
        try {
            if (Files.exists(file.path(), NOFOLLOW_LINKS)) {
                Files.deleteIfExists(file.path());
            }
        } catch (DirectoryNotEmptyException e) {
            // The file is gone, which is all that was asked.
        } catch (IOException e) {
            throw file.failure("remove", e);
        }
    }

    /** A file with other content counts as gone, so that it is written again. */
    @Override
    public Optional<Value> read(Value prior) {
        NamedFile file = file(prior);
        if (Files.notExists(file.path())) {
            return Optional.empty();
        }
        try {
            Value id = requireNonNull(Checksums.of(file.open()).get("id"));
            return id.equals(prior.attributes().get("id")) ? Optional.of(prior) : Optional.empty();
        } catch (IOException e) {
            throw file.failure("read", e);
        }
    }

    private NamedFile file(Value object) {
        return NamedFile.of(place, FILENAME, object.attribute(FILENAME).orElseThrow());
    }

    private Supplier<InputStream> content(Map<String, Value> attributes) {
        Optional<Value> source = given(attributes, "source");
        if (source.isPresent()) {
            return NamedFile.of(place, "source", source.get())::open;
        }
        byte[] bytes = given(attributes, "content_base64")
                .flatMap(text -> ArgumentRules.decodeBase64(text.asString()))
                .orElseGet(() -> given(attributes, "content")
                        .or(() -> given(attributes, "sensitive_content"))
                        .orElseThrow()
                        .asString()
                        .getBytes(UTF_8));
        return () -> new ByteArrayInputStream(bytes);
    }

    /** The file appears whole or not at all, since a repeat could not finish one that is read-only. */
    private static Map<String, Value> writeNew(
            Path path, Supplier<InputStream> content, Map<String, Value> attributes, String clientToken)
            throws IOException {
        Path partial = path.resolveSibling(".slipway-" + Digests.id(clientToken));
        try (InputStream in = content.get()) {
            Path parent = requireNonNull(partial.getParent());
            makeDirectories(parent, permission(attributes, DIRECTORY_PERMISSION));
            Files.deleteIfExists(partial);
            try {
                Map<String, Value> checksums =
                        write(in, partial, StandardOpenOption.CREATE_NEW, permission(attributes, FILE_PERMISSION));
                Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
                return checksums;
            } finally {
                Files.deleteIfExists(partial);
            }
        }
    }

    /** As in the real provider, a file that is there keeps its mode and its owner, and a link is followed. */
    private static Map<String, Value> overwrite(NamedFile file, Supplier<InputStream> content, FileAttribute<?> mode)
            throws IOException {
        if (Files.isRegularFile(file.path()) && Files.isReadable(file.path())) {
            // This may be a repeat, or the file its own source.
            Map<String, Value> wanted = Checksums.of(content.get());
            if (wanted.equals(Checksums.of(file.open()))) {
                return wanted;
            }
        }
        try (InputStream in = content.get()) {
            return write(in, file.path(), StandardOpenOption.CREATE, mode);
        }
    }

    private static Map<String, Value> write(
            InputStream content, Path path, StandardOpenOption creation, FileAttribute<?> mode) throws IOException {
        Set<StandardOpenOption> options =
                Set.of(creation, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        try (OutputStream out = Channels.newOutputStream(Files.newByteChannel(path, options, mode))) {
            return Checksums.copy(content, out);
        }
    }

    /** Unlike {@link Files#createDirectories}, it makes the {@code a} of {@code a/../b} too, which the system needs. */
    private static void makeDirectories(Path directory, FileAttribute<?> mode) throws IOException {
        if (!Files.isDirectory(directory)) {
            makeDirectories(requireNonNull(directory.getParent()), mode);
            Files.createDirectories(directory, mode);
        }
    }

    /** The system takes the umask off it. */
    private static FileAttribute<?> permission(Map<String, Value> attributes, String name) {
        int mode = Integer.parseInt(requireNonNull(attributes.get(name)).asString(), 8);
        return PosixFilePermissions.asFileAttribute(Modes.permissions(mode));
    }

    private static Optional<Value> given(Map<String, Value> attributes, String name) {
        return Optional.ofNullable(attributes.get(name)).filter(value -> !value.isNull());
    }
}
