package dev.slipway.executor.provider;

import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;

/** Gives the steps that name a plugin their provider. It keeps to their deadlines itself. */
public interface PluginHost {
    PluginHost NONE = new PluginHost() {
        @Override
        public Provider open(Plugin plugin, ProviderWork work, StepContext context) throws FailureException {
            throw refusal();
        }

        @Override
        public StepResult answer(PluginWork question, StepContext context) throws FailureException {
            throw refusal();
        }

        private static FailureException refusal() {
            return new FailureException("plugin_missing", "This executor runs no plugins.");
        }
    };

    Provider open(Plugin plugin, ProviderWork work, StepContext context) throws FailureException, InterruptedException;

    StepResult answer(PluginWork question, StepContext context) throws FailureException, InterruptedException;
}
