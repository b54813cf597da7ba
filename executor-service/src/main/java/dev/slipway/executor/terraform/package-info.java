/** The step of the Terraform driver, which runs {@code terraform} or {@code tofu} on a task's root module. */
@NullMarked
package dev.slipway.executor.terraform;

import org.jspecify.annotations.NullMarked;
