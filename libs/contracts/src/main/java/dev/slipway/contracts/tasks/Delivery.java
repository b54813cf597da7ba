package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.databind.JsonNode;

/** What a webhook was sent. The module gets it as the variable {@code webhook}. */
public record Delivery(String event, String delivery, JsonNode payload) {
    @Override
    public String toString() {
        return "Delivery[" + delivery + "]";
    }

    /** The answer to the sender. A delivery that came before is not accepted again. */
    public record Receipt(String delivery, boolean accepted) {}
}
