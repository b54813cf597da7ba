package dev.slipway.cli.bundle;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;

/**
 * How large a bundle the CLI will send. The server has limits of its own; these spare a user the wait for its refusal.
 *
 * @param files how many files, directories and links
 */
public record BundleLimits(long files, long unpackedBytes, long packedBytes) {
    static final String FILES = "SLIPWAY_BUNDLE_FILES";
    static final String UNPACKED = "SLIPWAY_BUNDLE_UNPACKED_MIB";
    static final String PACKED = "SLIPWAY_BUNDLE_PACKED_MIB";

    public static BundleLimits of(Shell shell) {
        return new BundleLimits(
                number(shell, FILES, 50_000), number(shell, UNPACKED, 2048) << 20, number(shell, PACKED, 512) << 20);
    }

    private static long number(Shell shell, String name, long usual) {
        String text = shell.variable(name).orElse(Long.toString(usual));
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new CommandException(name + " must be a positive whole number, not \"" + text + "\".");
        }
        return Long.parseLong(text);
    }
}
