package dev.slipway.cli.commands;

import dev.slipway.cli.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Recognises the argument of a script that was written for {@code terraform apply tfplan}. */
final class SavedPlans {
    private static final Pattern USUAL_NAME = Pattern.compile("(?is)(.*[/._-])?(tf)?plan(\\.\\w+)?|.*\\.out");

    private SavedPlans() {}

    static boolean isMeant(Shell shell, String argument) {
        Path path = shell.directory().resolve(argument);
        return !Files.isDirectory(path)
                && !argument.matches("(?s).*\\.(tf|tofu|tfvars)(\\.json)?")
                && (Files.exists(path) || USUAL_NAME.matcher(argument).matches());
    }
}
