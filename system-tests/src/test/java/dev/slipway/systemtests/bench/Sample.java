package dev.slipway.systemtests.bench;

/** One run. Its CPU time is the whole machine's, so it counts the tool, any server, and the hosts. */
record Sample(double seconds, double cpuSeconds, long logins) {}
