/** Plans, outputs, failures and lists of runs, laid out for people. */
@NullMarked
package dev.slipway.cli.report;

import org.jspecify.annotations.NullMarked;
