package dev.slipway.systemtests.harness;

import org.testcontainers.DockerClientFactory;

/** Whether the cluster's Kafka, PostgreSQL and SSH hosts are containers. */
final class Docker {
    private Docker() {}

    static boolean isUsed() {
        String choice = System.getenv().getOrDefault("SLIPWAY_TEST_CONTAINERS", "auto");
        return switch (choice) {
            case "auto" -> DockerClientFactory.instance().isDockerAvailable();
            case "always" -> true;
            case "never" -> false;
            default ->
                throw new IllegalArgumentException(
                        "SLIPWAY_TEST_CONTAINERS must be auto, always or never, not \"" + choice + "\".");
        };
    }
}
