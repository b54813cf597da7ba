package dev.slipway.executor.control;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Why a file could not be used, in words that leave out its path. */
public final class Reasons {
    private Reasons() {}

    public static String of(IOException failure) {
        return switch (failure) {
            case NoSuchFileException e -> "No such file or directory";
            case AccessDeniedException e -> "Permission denied";
            case FileAlreadyExistsException e -> "A file is in the way";
            case FileSystemLoopException e -> "A link leads to a directory that holds it";
            case FileSystemException e ->
                Objects.requireNonNullElse(e.getReason(), e.getClass().getSimpleName());
            default -> String.valueOf(failure.getMessage());
        };
    }
}
