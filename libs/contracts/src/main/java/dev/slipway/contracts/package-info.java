/** What the services and the CLI say to one another, and the JSON that they say it in. */
@NullMarked
package dev.slipway.contracts;

import org.jspecify.annotations.NullMarked;
