/** Reads the configuration files of Consul-Terraform-Sync, which are in the first version of HCL or in JSON. */
@NullMarked
package dev.slipway.configuration.tasks.file;

import org.jspecify.annotations.NullMarked;
