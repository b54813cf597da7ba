package dev.slipway.executor.aws.route53;

/** A hosted zone, with its canonical name, as the steps of one session share it. */
record Zone(String name, ZoneReads reads, ZoneChanges changes, Propagation propagation) {}
