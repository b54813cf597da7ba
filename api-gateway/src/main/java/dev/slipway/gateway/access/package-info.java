/** Recognises callers, decides what they may do, and records what they change. */
@NullMarked
package dev.slipway.gateway.access;

import org.jspecify.annotations.NullMarked;
