/** The schemas of the built-in AWS provider. */
@NullMarked
package dev.slipway.configuration.schema.aws;

import org.jspecify.annotations.NullMarked;
