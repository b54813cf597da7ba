package dev.slipway.gateway.submission;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.LimitSettings;

/** A limit on a request, with the setting that a refusal names. */
record SizeLimit(String subject, long most, String unit, String setting) {
    static SizeLimit request(LimitSettings limits) {
        return new SizeLimit("The request's JSON", limits.requestSize().asLongValue(), "bytes", "request-size");
    }

    static SizeLimit packed(LimitSettings limits) {
        return new SizeLimit("The bundle", limits.bundleSize().asLongValue(), "bytes", "bundle-size");
    }

    static SizeLimit unpacked(LimitSettings limits) {
        return new SizeLimit("Unpacked, the bundle", limits.unpackedSize().asLongValue(), "bytes", "unpacked-size");
    }

    static SizeLimit files(LimitSettings limits) {
        return new SizeLimit("The bundle", limits.bundleFiles(), "files and directories", "bundle-files");
    }

    void check(long amount) {
        if (amount > most) {
            throw new RefusedException(413, refusal());
        }
    }

    ApiError refusal() {
        return ApiError.of(
                "too_large",
                subject + " has more than " + most + " " + unit + ", the limit slipway.limits." + setting + ".");
    }
}
