package dev.slipway.cli.access;

import dev.slipway.cli.client.AccessApi;
import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.api.Page;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway token list}. */
@Command(name = "token list", description = "List the active tokens, the newest first.")
final class ListTokens implements Runnable {
    private final Shell shell;

    @Option(names = "-all", description = "List the expired and revoked ones too.")
    boolean all;

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    ListTokens(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        List<TokenView> tokens = new AccessApi(shell).tokens(all);
        if (json) {
            shell.print(JsonReport.indented(new Page<>(tokens, null)));
        } else if (tokens.isEmpty()) {
            shell.err().println("There are no tokens but the admin token. \"slipway token create\" makes one.");
        } else {
            List<String> heading = List.of("ID", "NAME", "ROLE", "STACKS", "POOLS", "STATUS", "EXPIRES", "CREATED BY");
            shell.print(RunReport.columns(
                    Stream.concat(Stream.of(heading), tokens.stream().map(ListTokens::row))
                            .toList()));
        }
    }

    private static List<String> row(TokenView token) {
        return Stream.of(
                        token.id(),
                        token.name(),
                        token.role().wireName(),
                        token.stacks().isEmpty() ? "*" : String.join(",", token.stacks()),
                        token.pools().isEmpty() ? "*" : String.join(",", token.pools()),
                        token.status().wireName(),
                        RunReport.TIME.format(token.expiresAt().atZone(ZoneId.systemDefault())),
                        token.createdBy())
                .map(Printable::line)
                .toList();
    }
}
