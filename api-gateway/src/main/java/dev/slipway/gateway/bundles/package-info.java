/** Stores a request's files, and refuses an archive that is too large or reaches outside its directory. */
@NullMarked
package dev.slipway.gateway.bundles;

import org.jspecify.annotations.NullMarked;
