/** Values in the form that Terraform's state files give them. */
@NullMarked
package dev.slipway.configuration.state;

import org.jspecify.annotations.NullMarked;
