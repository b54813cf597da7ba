/** The directory that holds a local server's data, secrets and lock. */
@NullMarked
package dev.slipway.standalone.home;

import org.jspecify.annotations.NullMarked;
