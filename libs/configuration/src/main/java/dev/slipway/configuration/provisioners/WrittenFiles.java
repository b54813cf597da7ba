package dev.slipway.configuration.provisioners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.eval.FileSource;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the run's {@code local_file} resources write. Terraform evaluates a provisioner just before it runs, so there
 * {@code file(local_file.key.filename)} gives the new content, which no bundle has.
 */
public final class WrittenFiles {
    private final Workspace workspace;
    private final Map<Address, Map<String, Value>> byResource = new LinkedHashMap<>();

    /** A function read a file whose content only the apply will know. The argument is then unknown. */
    public static final class NotKnownYetException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private NotKnownYetException() {
            super(null, null, false, false);
        }
    }

    public WrittenFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Takes the planned or applied instances of any resource. */
    public void note(Resource resource, Collection<Value> instances) {
        if (resource.address().mode() != Mode.MANAGED
                || resource.knownSchema().filter(ResourceSchema::isLocal).isEmpty()) {
            return;
        }
        Map<String, Value> byPath = new HashMap<>();
        for (Value instance : instances) {
            if (instance.isKnown()) {
                given(instance, "filename")
                        .filter(Value::isKnown)
                        .ifPresent(name -> byPath.put(workspace.bundlePath(name.asString()), instance));
            }
        }
        byResource.put(resource.address(), byPath);
    }

    /** The files as a provisioner sees them, whose resource comes after these {@code dependencies}. */
    public FileSource over(FileSource bundle, Set<Address> dependencies) {
        return new Overlay(bundle, dependencies);
    }

    private static Optional<Value> given(Value instance, String name) {
        return instance.attribute(name).filter(value -> !value.isNull());
    }

    private static String known(Value text) {
        if (!text.isKnown()) {
            throw new NotKnownYetException();
        }
        return text.asString();
    }

    private final class Overlay implements FileSource {
        private final FileSource bundle;
        private final Set<Address> dependencies;

        Overlay(FileSource bundle, Set<Address> dependencies) {
            this.bundle = bundle;
            this.dependencies = dependencies;
        }

        @Override
        public byte[] read(String path) throws IOException {
            Value file = writer(path).orElse(null);
            if (file == null) {
                return bundle.read(path);
            }
            Optional<Value> source = given(file, "source");
            if (source.isPresent()) {
                return bundle.read(known(source.get()));
            }
            return given(file, "content_base64")
                    .flatMap(encoded -> ArgumentRules.decodeBase64(known(encoded)))
                    .or(() -> given(file, "content")
                            .or(() -> given(file, "sensitive_content"))
                            .map(text -> known(text).getBytes(UTF_8)))
                    .orElseThrow(() -> new IOException("the resource that writes it has no valid content"));
        }

        @Override
        public Kind kind(String path) throws IOException {
            return writer(path).isPresent() ? Kind.FILE : bundle.kind(path);
        }

        @Override
        public List<String> list(String directory) throws IOException {
            String path = workspace.bundlePath(directory);
            String prefix = path.isEmpty() ? "" : path + "/";
            Stream<String> written = visible()
                    .flatMap(files -> files.keySet().stream())
                    .filter(file -> file.startsWith(prefix) && Workspace.isOutside(file) == Workspace.isOutside(path))
                    .map(file -> file.substring(prefix.length()));
            return Stream.concat(bundle.list(directory).stream(), written)
                    .distinct()
                    .toList();
        }

        @Override
        public String absolute(String path) {
            return bundle.absolute(path);
        }

        @Override
        public String expandHome(String path) {
            return bundle.expandHome(path);
        }

        private Optional<Value> writer(String path) {
            String bundlePath = workspace.bundlePath(path);
            return visible()
                    .flatMap(files -> Stream.ofNullable(files.get(bundlePath)))
                    .reduce((earlier, later) -> later);
        }

        private Stream<Map<String, Value>> visible() {
            return byResource.entrySet().stream()
                    .filter(entry -> dependencies.contains(entry.getKey()))
                    .map(Map.Entry::getValue);
        }
    }
}
