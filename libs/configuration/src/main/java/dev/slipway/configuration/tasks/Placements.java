package dev.slipway.configuration.tasks;

import dev.slipway.contracts.tasks.Placement;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.function.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Works out where a task's files are, without looking at a disk. */
public final class Placements {
    private Placements() {}

    /** A relative module, like a relative {@code workingDirectory} of the task's own, is found from the caller's directory. */
    public static Placement of(TaskSpec task, TaskSetup setup, @Nullable String workingDirectory) {
        String from = setup.caller().directory();
        String module = task.module();
        boolean local = module.startsWith("./") || module.startsWith("../") || module.startsWith("/");
        return new Placement(
                workingDirectory == null
                        ? resolve(setup.workingDirectory(), task.name())
                        : resolve(from, workingDirectory),
                local ? resolve(from, module) : null,
                null);
    }

    /** The absolute path that {@code path} stands for in a directory. */
    public static String resolve(String directory, String path) {
        return SlashPaths.clean(path.startsWith("/") ? path : directory + "/" + path);
    }
}
