/** EC2's machines, spot requests and images. */
@NullMarked
package dev.slipway.executor.aws.ec2;

import org.jspecify.annotations.NullMarked;
