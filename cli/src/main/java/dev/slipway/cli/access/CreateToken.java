package dev.slipway.cli.access;

import dev.slipway.cli.client.AccessApi;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.access.TokenRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway token create}. */
@Command(name = "token create", description = "Create a token, and print it. It cannot be shown again.")
final class CreateToken implements Runnable {
    private final Shell shell;

    @Option(names = "-role", paramLabel = "ROLE", description = "viewer, operator or admin.")
    String role = "";

    @Option(names = "-name", paramLabel = "NAME", description = "What lists and the audit log call it.")
    @Nullable
    String name;

    @Option(
            names = {"-stack", "-stacks"},
            paramLabel = "PATTERN",
            description = "Limit it to these stacks, where * stands for any text. Repeat it, or use commas.")
    List<String> stacks = new ArrayList<>();

    @Option(
            names = {"-pool", "-pools"},
            paramLabel = "POOL",
            description = "Limit its changes to these pools. Repeat it, or use commas.")
    List<String> pools = new ArrayList<>();

    @Option(names = "-expires-in", paramLabel = "TIME", description = "Such as 30m, 12h or 365d. By default 90d.")
    @Nullable
    String expiresIn;

    @Option(names = "-rate", paramLabel = "N", description = "Its requests a second, in place of the server's limit.")
    @Nullable
    Integer rate;

    CreateToken(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Role chosen = Arrays.stream(Role.values())
                .filter(known -> known.wireName().equals(role))
                .findFirst()
                .orElseThrow(() -> new CommandException("-role must be viewer, operator or admin."));
        TokenRequest request = new TokenRequest(chosen, name, split(stacks), split(pools), expiresIn, rate);
        shell.print(new AccessApi(shell).create(request).token() + "\n");
    }

    /** An empty value stays, for the server to refuse: a variable that is not set must not lift a limit. */
    private static @Nullable List<String> split(List<String> values) {
        return values.isEmpty()
                ? null
                : values.stream()
                        .flatMap(value -> Arrays.stream(value.split(",", -1)))
                        .toList();
    }
}
