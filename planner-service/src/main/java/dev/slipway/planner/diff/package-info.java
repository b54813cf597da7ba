/** Shows how a value changes, in the layout of Terraform's plans. */
@NullMarked
package dev.slipway.planner.diff;

import org.jspecify.annotations.NullMarked;
