package dev.slipway.cli.shell;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Counts and durations as people read them. */
public final class Words {
    private Words() {}

    /** For instance "1 step" or "3 steps". */
    public static String count(long amount, String noun) {
        return amount + " " + noun + (amount == 1 ? "" : "s");
    }

    /** For instance "0.4s", "42s", "3m07s" or "2h05m". */
    public static String duration(Duration duration) {
        long tenths = Math.max(0, duration.toMillis()) / 100;
        long seconds = tenths / 10;
        if (seconds < 10) {
            return seconds + "." + tenths % 10 + "s";
        }
        if (seconds < 60) {
            return seconds + "s";
        }
        return seconds < 3600
                ? seconds / 60 + "m" + twoDigits(seconds % 60) + "s"
                : seconds / 3600 + "h" + twoDigits(seconds / 60 % 60) + "m";
    }

    /** The first few items, and how many more there are. */
    public static String some(List<String> items, int most) {
        return items.size() <= most
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
    }

    /** Why a file could not be used. Java's own message is often nothing but the path. */
    public static String reason(IOException failure) {
        return switch (failure) {
            case NoSuchFileException missing -> "it does not exist";
            case AccessDeniedException denied -> "permission denied";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default ->
                requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
        };
    }

    /** A truth value in any of the spellings that programs written in Go take. */
    public static Optional<Boolean> truth(String text) {
        return text.matches("(?i)1|t|true|0|f|false") ? Optional.of(text.matches("(?i)1|t|true")) : Optional.empty();
    }

    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }
}
