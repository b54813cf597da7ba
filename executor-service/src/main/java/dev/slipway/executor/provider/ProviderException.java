package dev.slipway.executor.provider;

import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.StepStatus;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's refusal or failure, in words for the user. */
public final class ProviderException extends RuntimeException {
    public static final String TIMEOUT = "timeout";

    private static final long serialVersionUID = 1L;

    private final String code;
    private final StepStatus status;
    private final transient Provider.@Nullable Instance left;
    private final transient List<Problem> problems;

    /** The call was refused, or is known to have failed. */
    public ProviderException(String code, String message) {
        this(code, message, StepStatus.FAILED, null);
    }

    private ProviderException(String code, String message, StepStatus status, Provider.@Nullable Instance left) {
        this(code, message, status, left, List.of());
    }

    private ProviderException(
            String code, String message, StepStatus status, Provider.@Nullable Instance left, List<Problem> problems) {
        super(message, null, false, false);
        this.code = code;
        this.status = status;
        this.left = left;
        this.problems = problems;
    }

    /** The call may have taken effect: its reply was lost, or was a fault of the server. */
    public static ProviderException uncertain(String code, String message) {
        return new ProviderException(code, message, StepStatus.INTERRUPTED, null);
    }

    public static ProviderException cancelled() {
        return new ProviderException("cancelled", "The run was cancelled.", StepStatus.CANCELLED, null);
    }

    public String code() {
        return code;
    }

    public StepStatus status() {
        return status;
    }

    /** What a change made before it failed. */
    public Optional<Provider.Instance> left() {
        return Optional.ofNullable(left);
    }

    /** The object is known, so the outcome is not in doubt. */
    public ProviderException leaving(Provider.Instance object) {
        return new ProviderException(
                code, getMessage(), status == StepStatus.CANCELLED ? status : StepStatus.FAILED, object, problems);
    }

    /** With a plugin's diagnostics, which the planner places in the files. */
    public ProviderException explainedBy(List<Problem> diagnostics) {
        return new ProviderException(code, getMessage(), status, left, diagnostics);
    }

    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
