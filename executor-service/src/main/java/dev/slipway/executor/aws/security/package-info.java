/** Who may reach an EC2 machine: key pairs and security groups. */
@NullMarked
package dev.slipway.executor.aws.security;

import org.jspecify.annotations.NullMarked;
