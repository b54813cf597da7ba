/** Terraform's state file, and its conversion to and from a stack's state. */
@NullMarked
package dev.slipway.gateway.tfstate;

import org.jspecify.annotations.NullMarked;
