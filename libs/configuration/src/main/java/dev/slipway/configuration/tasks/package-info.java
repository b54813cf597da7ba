/** What a task means: its rules, its defaults, its values and its root module. */
@NullMarked
package dev.slipway.configuration.tasks;

import org.jspecify.annotations.NullMarked;
