package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code provisioner "file"} */
final class FileProvisioner implements ProvisionerType {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public Map<String, Type> arguments() {
        return Map.of("source", Type.STRING, "content", Type.STRING, "destination", Type.STRING, "sudo", Type.BOOL);
    }

    @Override
    public Set<String> required() {
        return Set.of("destination");
    }

    @Override
    public Optional<Action> read(Settings settings, SourceFiles files) {
        settings.requireExactlyOne(List.of("source", "content"));
        Optional<String> destination = settings.text("destination");
        if (destination.isEmpty()
                && settings.argument("destination").isPresent()
                && settings.value("destination").isKnown()) {
            settings.reject("destination", "Invalid destination", "The destination must not be null or empty.");
        }
        Optional<SourceFiles.Found> source =
                settings.known("source").flatMap(path -> files.source(path, settings.rangeOf("source"), settings));
        return destination.flatMap(to -> source.<Action>map(found ->
                        new Action.UploadSource(to, found.path(), found.name(), found.contentsOnly(), files.live()))
                .or(() -> settings.known("content").map(content -> new Action.UploadContent(to, content.asString()))));
    }
}
