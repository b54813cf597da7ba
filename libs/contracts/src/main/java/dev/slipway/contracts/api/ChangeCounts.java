package dev.slipway.contracts.api;

/** The size of a plan. As in Terraform, a replacement counts under both {@code add} and {@code destroy}. */
public record ChangeCounts(int add, int change, int destroy, int outputs) {
    public boolean any() {
        return add + change + destroy + outputs > 0;
    }
}
