package dev.slipway.contracts.tasks;

import org.jspecify.annotations.Nullable;

/**
 * Where a task's files are, on the machine that it came from.
 *
 * @param directory the task's own working directory, as an absolute path
 * @param moduleDirectory absolute, if the module is local
 * @param bundle the working directory and the module. Only the Terraform driver on the local server does without.
 */
public record Placement(
        String directory,
        @Nullable String moduleDirectory,
        @Nullable String bundle) {}
