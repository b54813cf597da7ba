package dev.slipway.executor.plugin.supply;

import java.util.Locale;

/** This machine's system and processor, as Go names them. */
public final class Platform {
    static final String OS = os(System.getProperty("os.name").toLowerCase(Locale.ROOT));
    static final String ARCH = arch(System.getProperty("os.arch"));
    public static final String NAME = OS + "_" + ARCH;

    private Platform() {}

    private static String os(String name) {
        return name.startsWith("mac") ? "darwin" : name;
    }

    private static String arch(String name) {
        return switch (name) {
            case "x86_64" -> "amd64";
            case "aarch64" -> "arm64";
            case "x86", "i386" -> "386";
            default -> name;
        };
    }
}
