package dev.slipway.executor.workplace;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What an executor allows of local work.
 *
 * @param localServer a caller that names a directory is on this machine, and its runs work there
 * @param workspaces any other run may work in a copy of its bundle
 * @param directory where those copies are kept
 * @param environment for a command whose caller gave none
 */
public record LocalPolicy(boolean localServer, boolean workspaces, Path directory, Map<String, String> environment) {
    private static final Set<String> HARMLESS = Set.of("PATH", "HOME", "USER", "LOGNAME", "LANG", "TZ", "TMPDIR");

    /** An executor's own variables hold its secrets, so a command gets only harmless ones and those {@code named}. */
    public static Map<String, String> passedOn(Map<String, String> own, Collection<String> named) {
        Map<String, String> passed = new HashMap<>(own);
        passed.keySet().removeIf(name -> !HARMLESS.contains(name) && !name.startsWith("LC_") && !named.contains(name));
        return passed;
    }

    @Override
    public String toString() {
        return "LocalPolicy[" + directory + "]";
    }
}
