package dev.slipway.cli.commands;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that decide what a plan covers and aims at. */
final class PlanOptions {
    @Option(
            names = "-target",
            paramLabel = "ADDRESS",
            description = "Keep to this module, resource or instance, and what it needs. May be repeated.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = "-replace",
            paramLabel = "ADDRESS",
            description = "Replace this instance, even if nothing calls for it. May be repeated.")
    List<String> replace = new ArrayList<>();

    @Option(names = "-refresh", description = "With -refresh=false, trust the state and do not look for drift.")
    @Nullable
    Boolean refresh;

    @Option(names = "-refresh-only", description = "Only bring the state and the outputs up to date with what exists.")
    boolean refreshOnly;

    @Option(names = "-destroy", description = "Aim at destroying every resource.")
    boolean destroy;

    void check(boolean destroying) {
        targets.forEach(target -> parse("-target", target, Target::parse));
        for (String instance : replace) {
            if (parse("-replace", instance, InstanceAddress::parse).mode() != Mode.MANAGED) {
                throw new CommandException("-replace names " + instance + ", and a data source cannot be replaced.");
            }
        }
        if (refreshOnly && destroying) {
            throw new CommandException("A run cannot both destroy and be -refresh-only.");
        }
        if (refreshOnly && Boolean.FALSE.equals(refresh)) {
            throw new CommandException("-refresh-only with -refresh=false leaves nothing to do. Use one of them.");
        }
        if (!replace.isEmpty() && (refreshOnly || destroying)) {
            throw new CommandException("-replace cannot be used " + (destroying ? "in a destroy" : "with -refresh-only")
                    + ", which creates nothing.");
        }
    }

    private static <T> T parse(String flag, String address, Function<String, T> parser) {
        try {
            return parser.apply(address);
        } catch (IllegalArgumentException e) {
            throw new CommandException(
                    "\"" + address + "\" is not an address that " + flag + " takes. Write it as in a plan, and keep"
                            + " the shell from removing a key's quotes: " + flag
                            + "='module.app.terraform_data.web[\"a\"]'.",
                    e);
        }
    }
}
