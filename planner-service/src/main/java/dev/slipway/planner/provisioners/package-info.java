/** Provisioners as steps: their work, their batches, and what a resume may skip. */
@NullMarked
package dev.slipway.planner.provisioners;

import org.jspecify.annotations.NullMarked;
