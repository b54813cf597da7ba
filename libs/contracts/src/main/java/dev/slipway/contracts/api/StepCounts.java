package dev.slipway.contracts.api;

/** How many of the steps that carry out a run's plan have each status. */
public record StepCounts(
        int total, int pending, int running, int succeeded, int failed, int interrupted, int skipped, int cancelled) {
    public static final StepCounts NONE = new StepCounts(0, 0, 0, 0, 0, 0, 0, 0);

    /** These counts with {@code amount} more steps of one status, or fewer if it is negative. */
    public StepCounts plus(StepStatus status, int amount) {
        return new StepCounts(
                total + amount,
                pending + (status == StepStatus.PENDING ? amount : 0),
                running + (status == StepStatus.RUNNING ? amount : 0),
                succeeded + (status == StepStatus.SUCCEEDED ? amount : 0),
                failed + (status == StepStatus.FAILED ? amount : 0),
                interrupted + (status == StepStatus.INTERRUPTED ? amount : 0),
                skipped + (status == StepStatus.SKIPPED ? amount : 0),
                cancelled + (status == StepStatus.CANCELLED ? amount : 0));
    }
}
