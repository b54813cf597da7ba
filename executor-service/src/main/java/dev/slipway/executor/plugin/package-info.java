/** Terraform's own provider binaries, behind the provider interface. */
@NullMarked
package dev.slipway.executor.plugin;

import org.jspecify.annotations.NullMarked;
