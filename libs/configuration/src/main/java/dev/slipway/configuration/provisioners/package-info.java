/** What the arguments of provisioners and connections mean. */
@NullMarked
package dev.slipway.configuration.provisioners;

import org.jspecify.annotations.NullMarked;
