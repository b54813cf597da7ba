/** What the local server needs from its machine: ports, private files and programs. */
@NullMarked
package dev.slipway.standalone.machine;

import org.jspecify.annotations.NullMarked;
