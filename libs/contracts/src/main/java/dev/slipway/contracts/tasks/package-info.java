/** Tasks: what they are made of, and what the API says of them. The shapes are Consul-Terraform-Sync's. */
@NullMarked
package dev.slipway.contracts.tasks;

import org.jspecify.annotations.NullMarked;
