package dev.slipway.state.http;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.state.RefusedException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The errors that the routes answer with. */
public final class Refusals {
    private Refusals() {}

    public static <T> T found(@Nullable T row, String kind, String name) {
        if (row == null) {
            throw new RefusedException(404, "not_found", "There is no " + kind + " \"" + name + "\".");
        }
        return row;
    }

    public static RefusedException conflict(String code, String message) {
        return new RefusedException(409, code, message);
    }

    /** Throws a conflict if there is a reason for one. */
    public static void refuseIf(Optional<ApiError> reason) {
        if (reason.isPresent()) {
            throw new RefusedException(409, reason.get());
        }
    }

    /** Reads a cursor that a list of ours gave out. */
    public static long number(@Nullable String cursor, long absent) {
        try {
            return cursor == null ? absent : Long.parseLong(cursor);
        } catch (NumberFormatException e) {
            throw new RefusedException(400, "bad_request", "The cursor is not one that this list gave out.");
        }
    }
}
