package dev.slipway.executor.ssh.windows;

import dev.slipway.executor.control.FailureException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks and converts paths on a Windows host. */
final class WindowsPaths {
    private static final Pattern DRIVE = Pattern.compile("/?([A-Za-z]:)(/.*)?", Pattern.DOTALL);
    private static final Pattern FORBIDDEN = Pattern.compile("[<>:\"|?*\\\\\\p{Cntrl}]");
    private static final Pattern DEVICE = Pattern.compile("(?i)(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])(\\..*)?");

    private WindowsPaths() {}

    /**
     * The path with forward slashes. It is relative if it starts at the home directory.
     *
     * @param argument where the user wrote it, for the error
     */
    static String of(String path, String argument, String code) throws FailureException {
        if (path.isEmpty()) {
            throw new FailureException(code, argument + " must be a path on the host.");
        }
        String rest = path.replace('\\', '/');
        String start = "";
        Matcher drive = DRIVE.matcher(rest);
        if (drive.matches()) {
            start = drive.group(1);
            rest = Objects.requireNonNullElse(drive.group(2), "/");
        } else if (rest.equals("~") || rest.startsWith("~/")) {
            rest = "." + rest.substring(1);
        } else if (rest.matches("~[A-Za-z_][^/]*/.*")) {
            throw new FailureException(code, argument + " cannot name another user's home with ~ on Windows.");
        }
        for (String name : rest.split("/", -1)) {
            Optional<String> fault = name.equals(".") || name.equals("..") ? Optional.empty() : fault(name);
            if (fault.isPresent()) {
                throw new FailureException(code, argument + " is not a Windows path: " + fault.get() + ".");
            }
        }
        return start + rest;
    }

    /** Why Windows would refuse a file of this name, or store it under another. */
    static Optional<String> fault(String name) {
        if (FORBIDDEN.matcher(name).find()) {
            return Optional.of("a name cannot hold a control character or any of < > : \" | ? * \\");
        }
        if (name.endsWith(".") || name.endsWith(" ")) {
            return Optional.of("a name cannot end in a dot or a space");
        }
        return DEVICE.matcher(name).matches() ? Optional.of(name + " is the name of a device") : Optional.empty();
    }

    /** Windows' SFTP server writes {@code C:\a} as {@code /C:/a}. */
    static String forSftp(String fullPath) {
        String path = fullPath.replace('\\', '/');
        return path.startsWith("/") ? path : "/" + path;
    }
}
