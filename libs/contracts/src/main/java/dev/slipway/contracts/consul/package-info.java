/** A thin client of Consul's HTTP API, for the planner and the CLI. */
@NullMarked
package dev.slipway.contracts.consul;

import org.jspecify.annotations.NullMarked;
