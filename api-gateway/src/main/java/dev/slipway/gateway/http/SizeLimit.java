package dev.slipway.gateway.http;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.LimitSettings;

/** A limit on a request, with the setting that a refusal names. */
public record SizeLimit(String subject, long most, String unit, String setting) {
    public static SizeLimit request(LimitSettings limits) {
        return new SizeLimit("The request's JSON", limits.requestSize().asLongValue(), "bytes", "request-size");
    }

    public static SizeLimit packed(LimitSettings limits) {
        return new SizeLimit("The bundle", limits.bundleSize().asLongValue(), "bytes", "bundle-size");
    }

    public static SizeLimit unpacked(LimitSettings limits) {
        return new SizeLimit("Unpacked, the bundle", limits.unpackedSize().asLongValue(), "bytes", "unpacked-size");
    }

    public static SizeLimit files(LimitSettings limits) {
        return new SizeLimit("The bundle", limits.bundleFiles(), "files and directories", "bundle-files");
    }

    public void check(long amount) {
        if (amount > most) {
            throw new RefusedException(413, refusal());
        }
    }

    public ApiError refusal() {
        return ApiError.of(
                "too_large",
                subject + " has more than " + most + " " + unit + ", the limit slipway.limits." + setting + ".");
    }
}
