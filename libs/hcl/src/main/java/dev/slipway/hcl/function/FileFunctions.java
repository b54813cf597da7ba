package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Functions on paths and files. */
final class FileFunctions {
    private FileFunctions() {}

    static Builtin define(String name) {
        Parameter path = Parameter.STRING;
        return switch (name) {
            case "abspath" ->
                Builtin.of(
                        Type.STRING,
                        arguments -> Value.of(arguments.context().absolutePath(arguments.string(0))),
                        path);
            case "pathexpand" ->
                Builtin.of(
                        Type.STRING, arguments -> Value.of(arguments.context().expandHome(arguments.string(0))), path);
            case "basename" -> Builtin.ofString(SlashPaths::base);
            case "dirname" -> Builtin.ofString(SlashPaths::directory);
            case "file" -> Builtin.of(Type.STRING, arguments -> Value.of(readText(arguments)), path);
            case "filebase64" ->
                Builtin.of(Type.STRING, arguments -> EncodingFunctions.toBase64(read(arguments), arguments), path);
            case "fileexists" -> Builtin.of(Type.BOOL, FileFunctions::exists, path);
            case "fileset" -> Builtin.of(Type.set(Type.STRING), FileFunctions::matching, path, Parameter.STRING);
            default -> throw Functions.notInFamily(name);
        };
    }

    /** The content of the file that the first argument names. */
    static byte[] read(Arguments arguments) {
        try {
            return arguments.context().readFile(arguments.string(0));
        } catch (IOException e) {
            throw unreadable(arguments, e);
        }
    }

    static String readText(Arguments arguments) {
        byte[] content = read(arguments);
        arguments.limits().checkStringLength(content.length);
        return EncodingFunctions.decodeStrictly(content, StandardCharsets.UTF_8)
                .orElseThrow(() -> new FunctionException(
                        0,
                        "the file " + arguments.quote(arguments.string(0))
                                + " is not valid UTF-8; filebase64() reads any file"));
    }

    private static Value exists(Arguments arguments) {
        try {
            return Value.of(arguments.context().fileExists(arguments.string(0)));
        } catch (IOException e) {
            throw unreadable(arguments, e);
        }
    }

    private static Value matching(Arguments arguments) {
        Glob glob = Glob.parse(arguments.string(1));
        String directory = arguments.string(0).isEmpty() ? "." : arguments.string(0);
        try {
            List<String> files = arguments
                    .context()
                    .listFiles(
                            glob.directory().isEmpty()
                                    ? directory
                                    : SlashPaths.clean(directory + "/" + glob.directory()));
            return Value.set(
                    Type.STRING,
                    files.stream()
                            .filter(glob::matches)
                            .map(file -> Value.of(glob.directory() + file))
                            .toList());
        } catch (IOException e) {
            throw unreadable(arguments, e);
        }
    }

    private static FunctionException unreadable(Arguments arguments, IOException cause) {
        String path = arguments.quote(arguments.string(0));
        if (cause instanceof NoSuchFileException missing) {
            return new FunctionException(0, "no file exists at " + path + arguments.explain(missing.getReason()));
        }
        return new FunctionException(0, "cannot read " + path + arguments.explain(cause.getMessage()));
    }
}
