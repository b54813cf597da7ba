/** What a pipeline takes away from a run: its JUnit report, and the fate of its callback. */
@NullMarked
package dev.slipway.gateway.reports;

import org.jspecify.annotations.NullMarked;
