/** The runs of the Terraform driver, in which a program does the planning. */
@NullMarked
package dev.slipway.planner.terraform;

import org.jspecify.annotations.NullMarked;
