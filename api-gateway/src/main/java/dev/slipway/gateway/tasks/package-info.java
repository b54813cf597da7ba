/** The routes of Consul-Terraform-Sync, and what Slipway adds to them. */
@NullMarked
package dev.slipway.gateway.tasks;

import org.jspecify.annotations.NullMarked;
