/** Route 53's records and zones, read and changed in batches. */
@NullMarked
package dev.slipway.executor.aws.route53;

import org.jspecify.annotations.NullMarked;
