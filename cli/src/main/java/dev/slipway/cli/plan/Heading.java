package dev.slipway.cli.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.configuration.plugins.ProviderSources;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The comment lines above an entry, which say what happens to it and why. */
final class Heading {
    private final InstanceGroup group;
    private final ResourceChange change;
    private final Style style;

    private Heading(InstanceGroup group, Style style) {
        this.group = group;
        this.change = group.first();
        this.style = style;
    }

    static List<String> planned(InstanceGroup group, Style style) {
        Heading heading = new Heading(group, style);
        List<String> lines = new ArrayList<>(List.of(heading.fate()));
        heading.notes().forEach(note -> lines.add("# " + Printable.line(note)));
        return lines;
    }

    static List<String> drifted(InstanceGroup group, Style style) {
        Heading heading = new Heading(group, style);
        return List.of(
                switch (group.first().action()) {
                    case DELETE -> heading.subject() + heading.agree(" has", " have") + " been deleted";
                    case NONE -> heading.fate();
                    default -> heading.subject() + heading.agree(" has", " have") + " changed";
                });
    }

    static String object(ResourceChange change) {
        return change.address() + (change.deposed() == null ? "" : " (deposed object " + change.deposed() + ")");
    }

    private String fate() {
        if (onlyMoves() && !group.folded()) {
            return style.bold("# " + Printable.line(requireNonNull(change.movedFrom()))) + " has moved to "
                    + style.bold(Printable.line(object(change)));
        }
        return subject() + " "
                + switch (change.action()) {
                    case NONE -> onlyMoves() ? "have moved" : "will be imported";
                    case CREATE -> "will be created";
                    case UPDATE -> "will be updated in-place";
                    case REPLACE -> replacement();
                    case DELETE -> "will be " + style.red("destroyed");
                    case READ -> "will be read during apply";
                    case FORGET -> "will be removed from the Slipway state " + style.red("but will not be destroyed");
                    case RESUME -> "will be resumed";
                };
    }

    private String subject() {
        String noun = change.deposed() == null ? " instances of " : " deposed objects of ";
        return style.bold("# "
                + Printable.line(group.folded() ? group.members().size() + noun + group.resource() : object(change)));
    }

    private String replacement() {
        String replaced = style.red("replaced");
        return switch (change.cause()) {
            case TAINTED -> agree("is tainted, so it", "are tainted, so they") + " must be " + replaced;
            case REQUESTED -> "will be " + replaced + ", as requested";
            case TRIGGERED -> "will be " + replaced + " due to changes in replace_triggered_by";
            case null, default -> "must be " + replaced;
        };
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        reason().ifPresent(reason -> notes.add("(" + reason + ")"));
        PlanView.PluginUse plugin = change.plugin();
        if (plugin != null && plugin.reason() != null) {
            notes.add("(goes to the plugin " + ProviderSources.shortened(plugin.source()) + " " + plugin.version()
                    + ", because " + plugin.reason() + ")");
        }
        if (!group.folded() && change.movedFrom() != null && !onlyMoves()) {
            notes.add("(moved from " + change.movedFrom() + ")");
        }
        if (!group.folded() && change.importId() != null && change.action() != ChangeAction.NONE) {
            notes.add("(imported from " + Text.quote(change.importId()) + ")");
        }
        if (change.importId() != null && change.action() == ChangeAction.REPLACE) {
            notes.add("Warning: this will destroy the imported resource" + agree("", "s"));
        }
        return notes;
    }

    private Optional<String> reason() {
        return switch (change.cause()) {
            case TAINTED, REQUESTED, TRIGGERED -> Optional.empty();
            case DEPOSED ->
                Optional.of("left over from a partially-failed replacement of "
                        + agree("this instance", "these instances"));
            case UNKNOWN_ARGUMENTS -> Optional.of("config refers to values not yet known");
            case PENDING_DEPENDENCY -> Optional.of("depends on a resource or a module with changes pending");
            case BLOCK_GONE, KEY_GONE, REMOVED, SERVICES -> because();
            case null -> because();
        };
    }

    private Optional<String> because() {
        return group.differ(member -> member.change().reason())
                ? Optional.of("because they are not in configuration")
                : Optional.ofNullable(change.reason()).map(reason -> "because " + reason);
    }

    private boolean onlyMoves() {
        return change.action() == ChangeAction.NONE && change.movedFrom() != null;
    }

    private String agree(String one, String many) {
        return group.folded() ? many : one;
    }
}
