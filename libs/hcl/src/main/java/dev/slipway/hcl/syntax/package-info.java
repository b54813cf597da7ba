/** HCL's native syntax: the parser, and the tree that it builds. */
@NullMarked
package dev.slipway.hcl.syntax;

import org.jspecify.annotations.NullMarked;
