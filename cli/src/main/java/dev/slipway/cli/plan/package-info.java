/** Lays a plan out as Terraform does, with the provisioners that will run and with like instances folded. */
@NullMarked
package dev.slipway.cli.plan;

import org.jspecify.annotations.NullMarked;
