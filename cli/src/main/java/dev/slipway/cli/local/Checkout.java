package dev.slipway.cli.local;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checkout that this CLI was built from, or the archive that it came in. */
public final class Checkout {
    private Checkout() {}

    /** The script that runs the CLI. */
    public static Path launcher() {
        Path inArchive = root().resolve("bin/slipway");
        return Files.exists(inArchive) ? inArchive : root().resolve("slipway");
    }

    /** What {@code ./slipway} passes, or else the place two levels above {@code cli/target}. */
    public static Path root() {
        String named = System.getProperty("slipway.root");
        if (named != null) {
            return Path.of(named).toAbsolutePath();
        }
        try {
            Path code = Path.of(Checkout.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return code.resolve("../../..").normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("The CLI cannot tell where it is", e);
        }
    }
}
