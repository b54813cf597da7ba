/** HCL's JSON syntax, which is read into the same tree as the native one. */
@NullMarked
package dev.slipway.hcl.json;

import org.jspecify.annotations.NullMarked;
