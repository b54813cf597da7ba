package dev.slipway.contracts;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * The classes that a program has loaded, in a file that later JVMs map at their start. The program writes it itself,
 * once it has done real work: one that the JVM wrote at its exit could come from a run that failed at once.
 */
public final class ClassArchive {
    private static final String PROPERTY = "slipway.class-archive";

    private ClassArchive() {}

    /** The options with which a JVM uses the archive, or can {@link #save} it if there is none. */
    public static List<String> jvmOptions(Path archive) {
        // A JVM that cannot archive a class, or use the archive, would say so on its standard output.
        return Files.exists(archive)
                ? List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:disable")
                : List.of("-XX:+RecordDynamicDumpInfo", "-D" + PROPERTY + "=" + archive, "-Xlog:disable");
    }

    /** Does nothing unless this JVM was started to make an archive. It takes seconds. */
    public static void save() {
        String archive = System.getProperty(PROPERTY);
        if (archive == null || archive.contains("\"") || Files.exists(Path.of(archive))) {
            return;
        }
        Path draft = Path.of(archive + "." + ProcessHandle.current().pid());
        // The JDK announces the archive on System.out, where a script expects only the command's result.
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            try {
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "vmCds",
                                new Object[] {new String[] {"dynamic_dump", "\"" + draft + "\""}},
                                new String[] {String[].class.getName()});
                Files.move(draft, Path.of(archive), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (JMException | JMRuntimeException | IOException e) {
            // The program runs without it, and only starts more slowly.
        } finally {
            System.setOut(out);
        }
    }
}
