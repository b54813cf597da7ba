package dev.slipway.cli.progress;

import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Terminal;
import dev.slipway.contracts.api.RunEvent;
import java.time.Instant;

/** Shows a run's events as they come. One thread calls it. */
public interface Progress {
    void accept(RunEvent event);

    /** Called often, so that the passing of time can be shown. */
    void tick();

    /** Takes away anything temporary, before a result is printed. */
    void clear();

    /** The form that suits standard error. */
    static Progress of(Shell shell, Style style) {
        return !shell.inCi() && shell.capable(Terminal.Channel.ERROR)
                ? new LiveProgress(shell.err(), shell.terminal()::size, style, Instant::now)
                : new PlainProgress(shell.err(), style, Instant::now);
    }
}
