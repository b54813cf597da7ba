/** Stays with a run until it ends: its plan, its approval, its progress and its outcome. */
@NullMarked
package dev.slipway.cli.follow;

import org.jspecify.annotations.NullMarked;
