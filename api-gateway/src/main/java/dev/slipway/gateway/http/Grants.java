package dev.slipway.gateway.http;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Role;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the grant of a new token, or of a rule for OIDC tokens. */
public final class Grants {
    private static final Pattern STACKS = Pattern.compile("[A-Za-z0-9*][A-Za-z0-9._*-]{0,127}");
    private static final int MOST = 32;

    private Grants() {}

    public static Grant of(@Nullable Role role, @Nullable List<String> stacks, @Nullable List<String> pools) {
        if (role == null) {
            throw Parameters.bad("The \"role\" must be viewer, operator or admin.");
        }
        List<String> patterns = listed("stacks", stacks);
        if (!patterns.stream().allMatch(STACKS.asMatchPredicate())) {
            throw Parameters.bad("Each of the \"stacks\" is a stack's name, in which * stands for any text.");
        }
        List<String> names = listed("pools", pools);
        names.forEach(pool -> Parameters.name("pool", pool));
        return new Grant(role, patterns.contains("*") ? List.of() : patterns, names);
    }

    /** An empty list is more likely a script's mistake than a wish for everything. */
    private static List<String> listed(String field, @Nullable List<String> given) {
        if (given == null) {
            return List.of();
        }
        if (given.isEmpty() || given.size() > MOST || given.stream().anyMatch(Objects::isNull)) {
            throw Parameters.bad("\"" + field + "\" takes 1 to " + MOST + " strings. Leave it out to allow all.");
        }
        return given.stream().distinct().toList();
    }
}
