package dev.slipway.standalone.postgres;

import com.sun.security.auth.module.UnixSystem;
import dev.slipway.standalone.machine.SearchPath;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The user that PostgreSQL runs as. It refuses root, and no other user can enter root's 0700 home, so root needs a
 * launcher.
 *
 * @param launcher the words that go before a PostgreSQL program
 * @param owner the user id that must own the data, where root has to arrange that
 */
record Account(List<String> launcher, OptionalInt owner) {
    private static final int ROOT = 0;
    private static final int NOBODY = 65534;

    static Account choose(SearchPath path) throws IOException, InterruptedException {
        if (new UnixSystem().getUid() != ROOT) {
            return new Account(List.of(), OptionalInt.empty());
        }
        // In a user namespace PostgreSQL sees another user id, while its files stay root's.
        Optional<Account> mapped =
                tryOut(path, ROOT, "unshare", "--user", "--map-user=" + NOBODY, "--map-group=" + NOBODY);
        if (mapped.isPresent()) {
            return mapped.get();
        }
        // Containers often forbid user namespaces. There it really changes user, and keeps the right to enter the home.
        return tryOut(
                        path,
                        NOBODY,
                        "setpriv",
                        "--reuid=" + NOBODY,
                        "--regid=" + NOBODY,
                        "--clear-groups",
                        "--inh-caps=+dac_override",
                        "--ambient-caps=+dac_override")
                .orElseThrow(() -> new StartException("PostgreSQL does not run as root, and neither unshare nor setpriv"
                        + " could change its user here. Run Slipway as an ordinary user."));
    }

    private static Optional<Account> tryOut(SearchPath path, int owner, String program, String... options)
            throws IOException, InterruptedException {
        Optional<Path> found = path.find(program);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        List<String> launcher = Stream.concat(Stream.of(found.get().toString()), Stream.of(options))
                .toList();
        Account account = new Account(launcher, OptionalInt.of(owner));
        Process trial = account.command(Path.of("/bin/sh"), List.of("-c", ":"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        return trial.waitFor() == 0 ? Optional.of(account) : Optional.empty();
    }

    ProcessBuilder command(Path program, List<String> arguments) {
        List<String> words = new ArrayList<>(launcher);
        words.add(program.toString());
        words.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .directory(Path.of("/").toFile());
        // PGDATA, PGPORT and their like are about the user's own databases.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    /** Gives the account a directory and all in it. The top goes last, so that an interrupted change is made again. */
    void takeOver(Path directory) throws IOException {
        if (owner.isEmpty() || Files.getAttribute(directory, "unix:uid").equals(owner.getAsInt())) {
            return;
        }
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path file : tree.toList().reversed()) {
                Files.setAttribute(file, "unix:uid", owner.getAsInt(), LinkOption.NOFOLLOW_LINKS);
                Files.setAttribute(file, "unix:gid", owner.getAsInt(), LinkOption.NOFOLLOW_LINKS);
            }
        }
    }
}
