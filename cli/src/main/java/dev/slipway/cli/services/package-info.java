/** The commands that show and act on what the {@code service} provisioner started. */
@NullMarked
package dev.slipway.cli.services;

import org.jspecify.annotations.NullMarked;
