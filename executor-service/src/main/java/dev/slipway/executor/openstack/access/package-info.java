/** A thin client of OpenStack's APIs: credentials, TLS, tokens, the catalog, retries and paging. */
@NullMarked
package dev.slipway.executor.openstack.access;

import org.jspecify.annotations.NullMarked;
