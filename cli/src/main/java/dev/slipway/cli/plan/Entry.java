package dev.slipway.cli.plan;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView.PlannedProvisioner;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One block of a plan: an instance, or a group of like ones with a list of what sets each apart. */
final class Entry {
    private static final int SHORTEST_RANGE = 5;
    private static final Pattern INDEXED = Pattern.compile("(?s)(.*)\\[(\\d{1,9})]");

    private final InstanceGroup group;
    private final ResourceChange first;
    private final Style style;
    private final List<String> lines = new ArrayList<>();
    private final List<Integer> differingRows;
    private final List<Integer> differingHosts = new ArrayList<>();

    private Entry(InstanceGroup group, Style style) {
        this.group = group;
        this.first = group.first();
        this.style = style;
        this.differingRows = group.differingRows();
    }

    static List<String> lines(InstanceGroup group, List<String> heading, Style style) {
        Entry entry = new Entry(group, style);
        heading.forEach(line -> entry.lines.add("  " + line));
        entry.block();
        if (group.folded()) {
            entry.members();
        }
        return entry.lines;
    }

    private void block() {
        lines.add(Symbol.of(first).margin(style)
                + Printable.line((first.action() == ChangeAction.READ ? "data" : "resource") + " \"" + first.type()
                        + "\" \"" + first.name() + "\" {"));
        List<Row> rows = group.members().getFirst().rows();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            lines.add((differingRows.contains(i) ? row.withValue("(listed below)") : row).render(style));
        }
        if (!rows.isEmpty() && !first.provisioners().isEmpty()) {
            lines.add("");
        }
        provisioners();
        lines.add("    }");
    }

    private void provisioners() {
        int width = Rows.widest(first.provisioners().stream().map(Entry::type)) + 2;
        for (int i = 0; i < first.provisioners().size(); i++) {
            int position = i;
            PlannedProvisioner provisioner = first.provisioners().get(i);
            boolean differs = group.differ(member -> host(member.change(), position));
            if (differs) {
                differingHosts.add(position);
            }
            String host = differs ? "each host below" : host(first, position);
            boolean removal = provisioner.type().equals(PlannedProvisioner.SERVICE_REMOVAL);
            String text = Printable.line("        provisioner " + Printable.pad('"' + type(provisioner) + '"', width)
                    + (provisioner.type().equals("local-exec") ? " locally" : " on " + host)
                    + (removal ? ": will be stopped and removed" : provisioner.destroy() ? ", at destroy time" : "")
                    + (provisioner.skipped() == null ? "" : ": skipped, because " + provisioner.skipped()));
            lines.add((provisioner.skipped() == null ? text : style.faint(text))
                    + style.faint(Printable.line(" # " + provisioner.file() + ":" + provisioner.line())));
        }
    }

    private void members() {
        List<String> names = group.members().stream()
                .map(member -> Heading.object(member.change()))
                .toList();
        List<String> details = group.members().stream().map(this::details).toList();
        String margin = "  " + Symbol.of(first).margin(style);
        if (details.stream().allMatch(String::isEmpty)) {
            ranges(names).forEach(name -> lines.add(margin + Printable.line(name)));
            return;
        }
        int width = Rows.widest(names.stream());
        for (int i = 0; i < names.size(); i++) {
            lines.add(margin + Printable.line(Printable.pad(names.get(i), width) + "  " + details.get(i)));
        }
    }

    private String details(InstanceGroup.Member member) {
        ResourceChange change = member.change();
        List<String> details = new ArrayList<>();
        if (change.movedFrom() != null) {
            details.add("moved from " + change.movedFrom());
        }
        if (change.importId() != null) {
            details.add("imported from " + Text.quote(change.importId()));
        }
        if (!differingHosts.isEmpty()) {
            List<String> hosts = differingHosts.stream()
                    .map(position -> host(change, position))
                    .toList();
            // With several hosts, each provisioner's is named in turn.
            details.add("on " + (Set.copyOf(hosts).size() == 1 ? hosts.getFirst() : String.join(", ", hosts)));
        }
        for (int position : differingRows) {
            details.add(member.rows().get(position).listed());
        }
        return String.join("  ", details);
    }

    /** Gives {@code web[0] to [99]} for a run of consecutive indices. */
    private static List<String> ranges(List<String> names) {
        List<String> ranges = new ArrayList<>();
        int start = 0;
        while (start < names.size()) {
            Matcher indexed = INDEXED.matcher(names.get(start));
            int length = 1;
            if (indexed.matches()) {
                String prefix = indexed.group(1);
                int index = Integer.parseInt(indexed.group(2));
                while (start + length < names.size()
                        && names.get(start + length).equals(prefix + "[" + (index + length) + "]")) {
                    length++;
                }
                if (length >= SHORTEST_RANGE) {
                    ranges.add(names.get(start) + " to [" + (index + length - 1) + "]");
                }
            }
            if (length < SHORTEST_RANGE) {
                ranges.addAll(names.subList(start, start + length));
            }
            start += length;
        }
        return ranges;
    }

    private static String host(ResourceChange instance, int provisioner) {
        return requireNonNullElse(instance.provisioners().get(provisioner).host(), ValueFormatter.UNKNOWN);
    }

    private static String type(PlannedProvisioner provisioner) {
        return provisioner.type().equals(PlannedProvisioner.SERVICE_REMOVAL) ? "service" : provisioner.type();
    }
}
