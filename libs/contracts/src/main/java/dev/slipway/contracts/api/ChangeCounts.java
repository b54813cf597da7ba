package dev.slipway.contracts.api;

/**
 * The size of a plan. As in Terraform, a replacement counts under both {@code add} and {@code destroy}.
 *
 * @param refresh the outside changes that a refresh-only run records
 */
public record ChangeCounts(
        int add,
        int change,
        int destroy,
        int outputs,
        int imports,
        int forget,
        int move,
        int read,
        int resume,
        int refresh) {
    public ChangeCounts(int add, int change, int destroy, int outputs) {
        this(add, change, destroy, outputs, 0, 0, 0, 0, 0, 0);
    }

    public boolean any() {
        return add + change + destroy + outputs + imports + forget + move + read + resume + refresh > 0;
    }
}
