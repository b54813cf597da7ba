package dev.slipway.configuration.tasks;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One field of a cron expression. Its methods throw an {@link IllegalArgumentException} with a message for the user. */
enum CronField {
    SECOND("second", 0, 59),
    MINUTE("minute", 0, 59),
    HOUR("hour", 0, 23),
    DAY("day of the month", 1, 31),
    MONTH("month", 1, 12),
    /** Sunday is 0, and may be written as 7. */
    WEEKDAY("day of the week", 0, 6),
    YEAR("year", 1970, 2099);

    private static final Pattern SPAN = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/(\\d{1,4}))?");

    private final String title;
    private final int least;
    private final int greatest;

    CronField(String title, int least, int greatest) {
        this.title = title;
        this.least = least;
        this.greatest = greatest;
    }

    List<String> entries(String field) {
        List<String> entries = Stream.of(field.toLowerCase(Locale.ROOT).split(",", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.equals("?") ? "*" : entry)
                .toList();
        if (entries.isEmpty()) {
            throw invalid(field);
        }
        return entries;
    }

    BitSet values(String field) {
        BitSet values = new BitSet();
        entries(field).forEach(entry -> values.or(span(entry)));
        return values;
    }

    /** What a value, a range or a star stands for, with its step if it has one. */
    BitSet span(String entry) {
        Matcher span = SPAN.matcher(entry);
        if (!span.matches()) {
            throw invalid(entry);
        }
        int first = span.group(1) == null ? least : value(span.group(1));
        int last = span.group(1) == null || span.group(3) != null ? greatest : first;
        if (span.group(2) != null) {
            last = value(span.group(2));
            // As in Consul-Terraform-Sync, a range that ends on Sunday stops at Saturday.
            last = this == WEEKDAY && last == 0 ? greatest : last;
        }
        int step = span.group(3) == null ? 1 : Integer.parseInt(span.group(3));
        if (step < 1 || step > greatest) {
            throw new IllegalArgumentException(
                    "The step of \"" + entry + "\" in the " + title + " must be from 1 to " + greatest + ".");
        }
        if (first > last) {
            throw new IllegalArgumentException(
                    "The range \"" + entry + "\" in the " + title + " runs backwards. Write it as two ranges.");
        }
        BitSet values = new BitSet();
        for (int value = first; value <= last; value += step) {
            values.set(value);
        }
        return values;
    }

    int value(String word) {
        if (word.matches("\\d{1,4}")) {
            int number = Integer.parseInt(word);
            number = this == WEEKDAY && number == 7 ? 0 : number;
            if (number >= least && number <= greatest) {
                return number;
            }
        } else if (this == MONTH || this == WEEKDAY) {
            for (int value = least; value <= greatest; value++) {
                String name = this == MONTH
                        ? Month.of(value).name()
                        : DayOfWeek.SUNDAY.plus(value).name();
                if (word.equalsIgnoreCase(name) || word.equalsIgnoreCase(name.substring(0, 3))) {
                    return value;
                }
            }
        }
        throw invalid(word);
    }

    private IllegalArgumentException invalid(String entry) {
        return new IllegalArgumentException("\"" + entry + "\" is not a valid " + title + ", which goes from " + least
                + " to " + (this == WEEKDAY ? 7 : greatest) + ".");
    }
}
