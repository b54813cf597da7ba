package dev.slipway.gateway.submission;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.slipway.configuration.blocks.Backend;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks through a configuration's files for signs that Terraform keeps a state for it. */
final class OtherState {
    private static final String STATE = "terraform.tfstate";
    private static final String WORKSPACES = "terraform.tfstate.d";

    private final Bundle bundle;
    private final String consequence;

    OtherState(Bundle bundle, RunOptions.Goal goal) {
        this.bundle = bundle;
        this.consequence = (goal == RunOptions.Goal.DESTROY
                        ? " Without it, nothing would be destroyed."
                        : " Without it, everything would be built a second time.")
                + " If that is what you want, use -fresh-state, or \"fresh_state\": true.";
    }

    /** With a backend, Terraform reads no state file of the directory but the one that the block names. */
    List<Diagnostic> signs(Optional<Backend> backend) {
        return backend.map(block -> List.of(inBackend(block))).orElseGet(this::inFiles);
    }

    private Diagnostic inBackend(Backend backend) {
        return Diagnostic.error(
                "Terraform has a state elsewhere",
                "This block keeps it in " + Text.quote(backend.type())
                        + ". Adopt it, in the configuration's directory, with \"terraform state pull | slipway state push -\"."
                        + consequence,
                backend.range());
    }

    private List<Diagnostic> inFiles() {
        Stream<BundleEntry> ofWorkspaces = bundle.below(WORKSPACES).stream()
                .filter(entry -> entry.path().endsWith("/" + STATE) || entry.kind() == BundleEntry.Kind.BROKEN_LINK);
        return Stream.concat(bundle.entry(STATE).stream(), ofWorkspaces)
                .filter(this::mayHoldResources)
                .map(file -> Diagnostic.error(
                        "Terraform has a state here",
                        "Adopt it, in the configuration's directory, with \"slipway state push " + file.path() + "\""
                                + (file.path().equals(STATE) ? "." : ", giving each workspace a stack of its own.")
                                + consequence))
                .toList();
    }

    /** What cannot be read may hold anything. */
    private boolean mayHoldResources(BundleEntry file) {
        if (file.kind() != BundleEntry.Kind.FILE) {
            return file.kind() == BundleEntry.Kind.BROKEN_LINK;
        }
        try (JsonParser json = Json.MAPPER.createParser(bundle.open(file))) {
            boolean managed = true;
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token != JsonToken.FIELD_NAME) {
                    continue;
                }
                JsonStreamContext place = json.getParsingContext();
                String name = json.currentName();
                JsonToken value = json.nextToken();
                boolean ofResource = "resources"
                        .equals(
                                place.getParent().inArray()
                                        ? place.getParent().getParent().getCurrentName()
                                        : null);
                if (ofResource && name.equals("mode")) {
                    managed = !json.getText().equals("data");
                } else if (ofResource && name.equals("instances") && managed && value == JsonToken.START_ARRAY) {
                    if (json.nextToken() != JsonToken.END_ARRAY) {
                        return true;
                    }
                } else if (name.equals("encrypted_data") || isOlderResource(place, name)) {
                    return true;
                } else if (!name.equals("resources") && !name.equals("modules")) {
                    json.skipChildren();
                }
            }
            return false;
        } catch (IOException damaged) {
            return true;
        }
    }

    /** Before version 4, each module has a map of resources. */
    private static boolean isOlderResource(JsonStreamContext place, String name) {
        return "resources".equals(place.getParent().getCurrentName()) && !name.startsWith("data.");
    }
}
