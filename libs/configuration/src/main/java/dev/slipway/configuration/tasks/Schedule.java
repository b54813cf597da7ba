package dev.slipway.configuration.tasks;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cron expression in the dialect of Consul-Terraform-Sync. The Java libraries differ from it without saying so: in how the
 * two fields for days combine, and in {@code L} and {@code W}.
 */
public final class Schedule {
    private static final Map<String, String> SHORTHANDS = Map.of(
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *",
            "@monthly", "0 0 1 * *",
            "@weekly", "0 0 * * 0",
            "@daily", "0 0 * * *",
            "@hourly", "0 * * * *");
    private static final Pattern NTH_WEEKDAY = Pattern.compile("(\\w+)#([1-5])");
    private static final Pattern LAST_WEEKDAY = Pattern.compile("(\\w+)l");
    private static final Pattern NEAREST_WORKDAY = Pattern.compile("(\\d+)w");

    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet months;
    private final BitSet years;

    /** A day that meets any of them is due. With none, every day is. */
    private final List<Predicate<LocalDate>> days = new ArrayList<>();

    private Schedule(List<String> fields) {
        seconds = CronField.SECOND.values(fields.get(0));
        minutes = CronField.MINUTE.values(fields.get(1));
        hours = CronField.HOUR.values(fields.get(2));
        restrict(CronField.DAY.entries(fields.get(3)), Schedule::dayOfMonth);
        months = CronField.MONTH.values(fields.get(4));
        restrict(CronField.WEEKDAY.entries(fields.get(5)), Schedule::dayOfWeek);
        years = CronField.YEAR.values(fields.get(6));
    }

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public static Schedule parse(String cron) {
        String text = SHORTHANDS.getOrDefault(cron.strip(), cron.strip());
        List<String> fields = new ArrayList<>(List.of(text.split("\\s+", -1)));
        if (fields.size() < 5 || fields.size() > 7) {
            throw new IllegalArgumentException("A cron expression has 5 fields, from the minute to the day of the week."
                    + " 6 add the year at the end, and 7 also the second at the start. Or it is one of "
                    + String.join(", ", new TreeSet<>(SHORTHANDS.keySet())) + ".");
        }
        if (fields.size() == 5) {
            fields.addLast("*");
        }
        if (fields.size() == 6) {
            fields.addFirst("0");
        }
        return new Schedule(fields);
    }

    /** The first time after this one. A time that the clocks skip is left out, and one that they repeat is due twice. */
    public Optional<ZonedDateTime> next(ZonedDateTime after) {
        ZoneRules rules = after.getZone().getRules();
        Instant from = after.toInstant().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            Optional<Instant> due =
                    earliest(LocalDateTime.ofInstant(from, offset)).map(local -> local.toInstant(offset));
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (due.isEmpty() || change == null || due.get().isBefore(change.getInstant())) {
                return due.map(instant -> instant.atZone(after.getZone()));
            }
            from = change.getInstant();
        }
    }

    private Optional<LocalDateTime> earliest(LocalDateTime from) {
        LocalDateTime time = from;
        while (time.getYear() < years.length()) {
            LocalDate date = time.toLocalDate();
            if (!years.get(date.getYear()) || !months.get(date.getMonthValue())) {
                time = date.withDayOfMonth(1).plusMonths(1).atStartOfDay();
            } else if (!days.isEmpty() && days.stream().noneMatch(day -> day.test(date))) {
                time = date.plusDays(1).atStartOfDay();
            } else if (!hours.get(time.getHour())) {
                time = time.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            } else if (!minutes.get(time.getMinute())) {
                time = time.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
            } else if (!seconds.get(time.getSecond())) {
                time = time.plusSeconds(1);
            } else {
                return Optional.of(time);
            }
        }
        return Optional.empty();
    }

    private void restrict(List<String> entries, Function<String, Predicate<LocalDate>> meaning) {
        List<Predicate<LocalDate>> meanings = entries.stream().map(meaning).toList();
        if (!entries.contains("*")) {
            days.addAll(meanings);
        }
    }

    private static Predicate<LocalDate> dayOfMonth(String entry) {
        if (entry.equals("l")) {
            return date -> date.getDayOfMonth() == date.lengthOfMonth();
        }
        if (entry.equals("lw")) {
            return date -> date.equals(nearestWorkday(date.withDayOfMonth(date.lengthOfMonth())));
        }
        Matcher workday = NEAREST_WORKDAY.matcher(entry);
        if (workday.matches()) {
            int day = CronField.DAY.value(workday.group(1));
            return date -> day <= date.lengthOfMonth() && date.equals(nearestWorkday(date.withDayOfMonth(day)));
        }
        BitSet span = CronField.DAY.span(entry);
        return date -> span.get(date.getDayOfMonth());
    }

    private static Predicate<LocalDate> dayOfWeek(String entry) {
        Matcher nth = NTH_WEEKDAY.matcher(entry);
        if (nth.matches()) {
            int weekday = CronField.WEEKDAY.value(nth.group(1));
            int week = Integer.parseInt(nth.group(2));
            return date -> weekday(date) == weekday && (date.getDayOfMonth() + 6) / 7 == week;
        }
        Matcher last = LAST_WEEKDAY.matcher(entry);
        if (last.matches()) {
            int weekday = CronField.WEEKDAY.value(last.group(1));
            return date -> weekday(date) == weekday && date.getDayOfMonth() + 7 > date.lengthOfMonth();
        }
        BitSet span = CronField.WEEKDAY.span(entry);
        return date -> span.get(weekday(date));
    }

    /** It stays within the month. */
    private static LocalDate nearestWorkday(LocalDate date) {
        if (date.getDayOfWeek() == DayOfWeek.SATURDAY) {
            return date.plusDays(date.getDayOfMonth() == 1 ? 2 : -1);
        }
        if (date.getDayOfWeek() == DayOfWeek.SUNDAY) {
            return date.plusDays(date.getDayOfMonth() == date.lengthOfMonth() ? -2 : 1);
        }
        return date;
    }

    private static int weekday(LocalDate date) {
        return date.getDayOfWeek().getValue() % 7;
    }
}
