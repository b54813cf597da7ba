package dev.slipway.executor.ssh.journal;

/** A host with a POSIX {@code /bin/sh}. */
public final class PosixDialect implements Dialect {
    /** Every login shell reads this alike, be it bash, fish or tcsh. */
    @Override
    public String command() {
        return "exec /bin/sh";
    }

    @Override
    public byte[] opening(String token) {
        return Shell.whole(ShellCode.forToken(token));
    }
}
