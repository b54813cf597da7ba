/** Trusts the tokens of OpenID Connect issuers, by the operator's rules. */
@NullMarked
package dev.slipway.gateway.oidc;

import org.jspecify.annotations.NullMarked;
