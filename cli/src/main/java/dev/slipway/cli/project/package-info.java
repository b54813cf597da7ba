/** A configuration's directory on this machine: its checks, its variables and its stack's name. */
@NullMarked
package dev.slipway.cli.project;

import org.jspecify.annotations.NullMarked;
