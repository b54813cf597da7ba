package dev.slipway.gateway.tfstate;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Text;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A provider configuration as a state file names it: {@code module.a.provider["source"].alias}, or before Terraform
 * 0.13, {@code module.a.provider.name.alias}.
 *
 * @param module with a final dot, unless it is empty
 * @param alias with a first dot, unless it is empty, and with OpenTofu's key if the block has {@code for_each}
 */
record ProviderAddress(String module, String source, String alias) {
    private static final Pattern FORM = Pattern.compile(
            "((?:module\\.[^.\\[]++\\.)*+)provider(?:\\[\"([^\"]++)\"]|\\.([^.\\[]++))(\\.[^.\\[]++(?:\\[.+])?)?",
            Pattern.DOTALL);

    /** Throws {@link IllegalArgumentException} for any other text. */
    static ProviderAddress parse(@Nullable String text) {
        Matcher parts = FORM.matcher(requireNonNullElse(text, ""));
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    text == null ? "it names no provider" : Text.quote(text) + " is not a provider's address");
        }
        // The dash is Terraform's own mark for a namespace that is not known.
        String source = parts.group(2) == null ? "registry.terraform.io/-/" + parts.group(3) : parts.group(2);
        return new ProviderAddress(parts.group(1), source, requireNonNullElse(parts.group(4), ""));
    }

    boolean isKeyed() {
        return alias.endsWith("]");
    }

    /** The schema of a type, if Slipway has this very provider built in. */
    Optional<ResourceSchema> schemaOf(String type) {
        return BuiltInProvider.at(source)
                .flatMap(provider -> BuiltInSchemas.find(type)
                        .filter(schema -> schema.provider().equals(provider.source())));
    }

    ProviderAddress at(String otherSource) {
        return new ProviderAddress(module, otherSource, alias);
    }

    @Override
    public String toString() {
        return module + "provider[\"" + source + "\"]" + alias;
    }
}
