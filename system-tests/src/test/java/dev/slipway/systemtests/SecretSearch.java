package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.systemtests.harness.Stack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Looks for pieces of secrets: as they are, in hex, in Base64, and in each of those inside hex. */
public final class SecretSearch {
    private static final int PIECE_BYTES = 24;

    /** What every OpenSSH key file starts with, which is no secret. */
    private static final int HEADER_BYTES = 64;

    /** Where an Ed25519 key's file has the first copy of its public half. */
    private static final int PUBLIC_HALF = 62;

    private static final int HALF_BYTES = 32;

    private final Set<String> needles = new HashSet<>();

    /** Adds pieces of the key's file, and of the bytes that its Base64 stands for. */
    SecretSearch forKey(String pem) {
        List<String> body =
                pem.lines().filter(line -> !line.startsWith("-----")).toList();
        body.stream()
                .skip(2)
                .filter(line -> line.length() == body.getFirst().length())
                .forEach(line -> add(line.substring(0, PIECE_BYTES * 2).getBytes(UTF_8)));
        byte[] key = Base64.getDecoder().decode(String.join("", body));
        // The public half is in the private key's file too, so any piece will do to show that the file has leaked.
        for (int start = HEADER_BYTES; start + PIECE_BYTES <= key.length; start += PIECE_BYTES) {
            add(Arrays.copyOfRange(key, start, start + PIECE_BYTES));
        }
        return this;
    }

    /** Adds only the private half of an Ed25519 key in OpenSSH's format, whose public half may then be shown. */
    public SecretSearch forSeed(String pem) {
        byte[] key = Base64.getMimeDecoder().decode(pem.replaceAll("-----.*-----", ""));
        String bytes = new String(key, ISO_8859_1);
        // The private half comes just before the last copy of the public one.
        int end = bytes.lastIndexOf(bytes.substring(PUBLIC_HALF, PUBLIC_HALF + HALF_BYTES));
        // In two pieces, since a line of the file may end inside one.
        add(Arrays.copyOfRange(key, end - HALF_BYTES, end - HALF_BYTES / 2));
        add(Arrays.copyOfRange(key, end - HALF_BYTES / 2, end));
        return this;
    }

    SecretSearch forText(String text) {
        add(text.getBytes(UTF_8));
        return this;
    }

    /** The tables, topics and logs of the stack's server, and the routes of its last run, that hold a piece. */
    public List<String> leaks(Stack stack) throws Exception {
        return SecretsTest.leaks(stack, this);
    }

    public boolean findsIn(String text) {
        return findsIn(text.getBytes(UTF_8));
    }

    boolean findsIn(byte[] content) {
        String haystack = new String(content, ISO_8859_1);
        return needles.stream().anyMatch(haystack::contains);
    }

    private void add(byte[] piece) {
        List<String> forms = new ArrayList<>(List.of(new String(piece, ISO_8859_1)));
        // Base64 takes three bytes at a time, and a piece may begin at any of the three.
        for (int skipped = 0; skipped < 3; skipped++) {
            byte[] aligned = Arrays.copyOfRange(piece, skipped, skipped + (piece.length - skipped) / 3 * 3);
            forms.add(Base64.getEncoder().encodeToString(aligned));
            forms.add(Base64.getUrlEncoder().encodeToString(aligned));
        }
        for (String form : forms) {
            String hex = HexFormat.of().formatHex(form.getBytes(ISO_8859_1));
            needles.addAll(List.of(form, hex, hex.toUpperCase(Locale.ROOT)));
        }
    }
}
