/** What an executor claims, and what it reports. Configuration values travel as the language's encoded text. */
@NullMarked
package dev.slipway.contracts.work;

import org.jspecify.annotations.NullMarked;
