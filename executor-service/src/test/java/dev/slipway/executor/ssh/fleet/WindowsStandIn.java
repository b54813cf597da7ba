package dev.slipway.executor.ssh.fleet;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Makes a fleet's hosts answer as Windows does, as far as Linux can: {@code powershell.exe} is PowerShell 7, batch files
 * run in Wine's {@code cmd}, and {@code stand-ins.ps1} replaces the calls that only Windows has.
 */
public final class WindowsStandIn {
    /** Outside the checkout, since Wine's files have a link to the root directory. */
    private static final Path DIRECTORY = Path.of("/tmp/slipway-windows-" + UUID.randomUUID());

    private static final Optional<Path> PWSH = Programs.find("pwsh");
    private static final Optional<Path> WINE = Stream.of("/usr/lib/wine/wine64", "/usr/lib/wine/wine")
            .map(Path::of)
            .filter(Files::isExecutable)
            .findFirst();

    private static final String SERVER = "\"${WINE%/*}/wineserver\"";
    private static final String QUIETLY = "exec </dev/null >/dev/null 2>&1; ";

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
            Programs.write(DIRECTORY.resolve("settings"), settings());
            Programs.run("chmod", "+x", Programs.copyResource("powershell.sh", DIRECTORY.resolve("powershell.exe")));
            Programs.copyResource("stand-ins.ps1", DIRECTORY.resolve("stand-ins.ps1"));
            Runtime.getRuntime().addShutdownHook(new Thread(WindowsStandIn::uninstall));
            installed = true;
        }
    }

    /**
     * Without mscoree and mshtml, Wine does not try to download Mono or Gecko. Each host has its own cache, which
     * PowerShell writes with no lock.
     */
    private static String settings() {
        return """
                export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_EnableDiagnostics=0 LANG=C.UTF-8
                export XDG_CACHE_HOME="${%4$s:-%1$s/}cache" TMPDIR=/tmp
                export WINEPREFIX='%1$s/wine' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
                export PWSH='%2$s' WINE='%3$s'
                unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR
                """.formatted(
                        DIRECTORY, PWSH.orElseThrow(), WINE.map(Path::toString).orElse(""), HostProcesses.MARK);
    }

    /** Wine's own services must not start from a step, whose pipe they would hold, and whose job would kill them. */
    private static synchronized void startWine() {
        if (!wineStarted) {
            withSettings(QUIETLY + "mkdir \"$WINEPREFIX\"; " + SERVER + " -p; \"$WINE\" cmd /c ver", "");
            wineStarted = true;
        }
    }

    private static synchronized void uninstall() {
        if (wineStarted) {
            withSettings(QUIETLY + SERVER + " -k; " + SERVER + " -w; true", "");
        }
        Programs.run("rm", "-rf", DIRECTORY);
    }

    private static String withSettings(String script, String argument) {
        return Programs.run("sh", "-c", ". \"$0\"; " + script, DIRECTORY.resolve("settings"), argument);
    }
}
