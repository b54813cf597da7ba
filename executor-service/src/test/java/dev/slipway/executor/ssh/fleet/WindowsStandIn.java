package dev.slipway.executor.ssh.fleet;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes a fleet's hosts answer as Windows does, as far as Linux can: {@code powershell.exe} is PowerShell 7, batch files
 * run in Wine's {@code cmd}, and {@code stand-ins.ps1} replaces the calls that only Windows has.
 */
public final class WindowsStandIn {
    public static final Path RESOURCES =
            Path.of("src/test/resources/dev/slipway/executor/ssh/windows").toAbsolutePath();

    private static final Path DIRECTORY = Path.of("target/windows").toAbsolutePath();
    private static final Optional<Path> PWSH = Programs.find("pwsh");
    private static final Optional<Path> WINE = Stream.of("/usr/lib/wine/wine64", "/usr/lib/wine/wine")
            .map(Path::of)
            .filter(Files::isExecutable)
            .findFirst();

    /** Without mscoree and mshtml, Wine does not try to download Mono or Gecko. */
    private static final String SETTINGS = """
            export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_EnableDiagnostics=0 LANG=C.UTF-8
            export XDG_CACHE_HOME='%1$s/cache' TMPDIR=/tmp
            export WINEPREFIX='%1$s/wine' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
            export PWSH='%2$s' WINE='%3$s'
            unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR
            """;

    private static boolean installed;
    private static boolean wineStarted;

    private WindowsStandIn() {}

    /** Hosts that run batch files too. The test is skipped on a machine that cannot. */
    public static HostOptions host() {
        assumeTrue(WINE.isPresent(), "Wine is not installed");
        HostOptions options = withoutWine();
        startWine();
        return options;
    }

    public static HostOptions withoutWine() {
        install();
        return HostOptions.plain()
                .withConfig("Subsystem sftp internal-sftp")
                .withPrograms(Path.of(DIRECTORY + ":/usr/bin:/bin"));
    }

    /** PowerShell 7, with its telemetry and update check off. */
    public static Path powerShell() {
        install();
        return DIRECTORY.resolve("powershell.exe");
    }

    /** Runs a command line in Wine's {@code cmd}, and returns what it printed. */
    public static String cmd(String commandLine) {
        host();
        return withSettings("LINE=$1 \"$WINE\" cmd /c %LINE%", commandLine);
    }

    private static synchronized void install() {
        assumeTrue(PWSH.isPresent(), "PowerShell 7 is not installed");
        if (!installed) {
            Programs.write(
                    DIRECTORY.resolve("settings"),
                    SETTINGS.formatted(
                            DIRECTORY, PWSH.get(), WINE.map(Path::toString).orElse("")));
            Programs.run("install", RESOURCES.resolve("powershell.sh"), DIRECTORY.resolve("powershell.exe"));
            Programs.run("install", RESOURCES.resolve("stand-ins.ps1"), DIRECTORY);
            installed = true;
        }
    }

    /** Wine's own services must not start from a step, whose pipe they would hold, and whose job would kill them. */
    private static synchronized void startWine() {
        if (!wineStarted) {
            String server = "\"${WINE%/*}/wineserver\"";
            String quietly = "exec </dev/null >/dev/null 2>&1; ";
            withSettings(quietly + "mkdir -p \"$WINEPREFIX\"; " + server + " -p; \"$WINE\" cmd /c ver", "");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> withSettings(quietly + server + " -k || true", "")));
            wineStarted = true;
        }
    }

    private static String withSettings(String script, String argument) {
        return Programs.run("sh", "-c", ". \"$0\"; " + script, DIRECTORY.resolve("settings"), argument);
    }
}
