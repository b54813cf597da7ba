package dev.slipway.cli.shell;

/** The styles of standard output and standard error, either of which may be redirected. */
public record Styles(Style out, Style err) {
    public static Styles of(Shell shell, boolean noColor) {
        boolean wanted = !noColor && shell.variable("NO_COLOR").isEmpty();
        return new Styles(
                new Style(wanted && shell.capable(Terminal.Channel.OUTPUT)),
                new Style(wanted && shell.capable(Terminal.Channel.ERROR)));
    }
}
