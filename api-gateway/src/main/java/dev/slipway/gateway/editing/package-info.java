/** What a user does to a state by hand: reading, pushing, forgetting, moving and tainting. */
@NullMarked
package dev.slipway.gateway.editing;

import org.jspecify.annotations.NullMarked;
