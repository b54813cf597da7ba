package dev.slipway.systemtests.bench;

/**
 * One run. Its CPU time is the whole machine's, so it counts the tool, any server, and the hosts.
 *
 * @param firstStepSeconds until the first host had its upload
 */
record Sample(double seconds, double cpuSeconds, long logins, double firstStepSeconds) {
    Sample(double seconds, double cpuSeconds, long logins) {
        this(seconds, cpuSeconds, logins, 0);
    }
}
