package dev.slipway.planner.runs;

import dev.slipway.configuration.plugins.FunctionCalls;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.planner.apply.Applying;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.FunctionRounds;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.plan.Planning;
import dev.slipway.planner.services.ServiceRun;
import dev.slipway.planner.terraform.TerraformRun;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes the engine for a run's phase. */
public final class Engines {
    private static final Logger LOG = Logger.getLogger(Engines.class);

    private Engines() {}

    public static Engine of(RunSnapshot run, Function<String, BundleFiles> bundles) {
        return of(run, bundles, Set.of());
    }

    /** Whatever goes wrong in evaluating fails the one run, except that a {@link RefusedException} is passed on. */
    public static Engine of(RunSnapshot run, Function<String, BundleFiles> bundles, Set<String> preferredPlugins) {
        return new Engine() {
            private @Nullable Engine phase;

            @Override
            public Decisions advance(List<BatchOutcome> outcomes) {
                try {
                    if (phase == null) {
                        phase = new FunctionRounds(
                                run, (further, calls) -> begin(further, bundles, preferredPlugins, calls));
                    }
                    return phase.advance(outcomes);
                } catch (DiagnosticException e) {
                    return Decisions.failure(Failures.invalid(e.diagnostics()));
                } catch (RefusedException e) {
                    throw e;
                } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                    phase = null;
                    LOG.errorf(e, "Cannot evaluate run %s", run.id());
                    String cause = e instanceof OutOfMemoryError ? "ran out of memory" : "met an internal error";
                    return Decisions.failure(
                            ApiError.of("internal", "The planner " + cause + ". Its log has the details."));
                }
            }
        };
    }

    private static Engine begin(
            RunSnapshot run, Function<String, BundleFiles> bundles, Set<String> preferredPlugins, FunctionCalls calls) {
        if (run.action() == Action.SERVICES) {
            return ServiceRun.of(run);
        }
        RunOptions.Terraform terraform = run.settings().options().terraform();
        if (terraform != null) {
            return TerraformRun.of(run, terraform);
        }
        Supplier<Program> program =
                () -> Program.load(run, bundles.apply(run.settings().bundle()), calls);
        return run.applyingSince() == null
                ? new Planning(run, program.get(), bundles, preferredPlugins)
                : new Applying(run, program);
    }
}
