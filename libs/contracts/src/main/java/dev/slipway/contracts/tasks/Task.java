package dev.slipway.contracts.tasks;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.RunSettings;

/** All that it takes to watch and run a task. Its spec has been checked, and has its defaults filled in. */
public record Task(TaskSource source, TaskSetup setup, RunSettings.Limits limits) {
    private static final String STACK_PREFIX = "task.";

    public TaskSpec spec() {
        return source.spec();
    }

    /** The stack that has the task's runs. A name that no stack can have is replaced by its hash. */
    public static String stack(String task) {
        return STACK_PREFIX + (task.matches("[A-Za-z0-9_-]{1,120}") ? task : "." + Digests.id(task));
    }

    public static boolean ownsStack(String stack) {
        return stack.startsWith(STACK_PREFIX);
    }
}
