/** The forms of Terraform 0.11, each of which is given its modern meaning and a warning. */
@NullMarked
package dev.slipway.configuration.legacy;

import org.jspecify.annotations.NullMarked;
