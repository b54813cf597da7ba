/** The chunks and manifests of bundles. */
@NullMarked
package dev.slipway.state.blobs;

import org.jspecify.annotations.NullMarked;
