/** Running a batch's steps in order, and what a running step may know and do. */
@NullMarked
package dev.slipway.executor.step;

import org.jspecify.annotations.NullMarked;
