/** The demo: a small fleet, provisioned from nothing. */
@NullMarked
package dev.slipway.cli.demo;

import org.jspecify.annotations.NullMarked;
