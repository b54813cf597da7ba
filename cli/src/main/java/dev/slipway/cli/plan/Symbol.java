package dev.slipway.cli.plan;

import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView.ResourceChange;

/** The marks in a plan's margin, in the order of its legend. */
enum Symbol {
    NONE("", ""),
    CREATE("+", "create"),
    UPDATE("~", "update in-place"),
    DELETE("-", "destroy"),
    DELETE_THEN_CREATE("-/+", "destroy and then create replacement"),
    CREATE_THEN_DELETE("+/-", "create replacement and then destroy"),
    READ("<=", "read (data resources)"),
    FORGET(".", "forget"),
    RESUME(">", "keep, and run the remaining provisioners");

    private static final int WIDTH = 3;

    private final String mark;
    private final String meaning;

    Symbol(String mark, String meaning) {
        this.mark = mark;
        this.meaning = meaning;
    }

    static Symbol of(ResourceChange change) {
        return change.action() == ChangeAction.REPLACE && change.createFirst()
                ? CREATE_THEN_DELETE
                : of(change.action());
    }

    static Symbol of(ChangeAction action) {
        return switch (action) {
            case NONE -> NONE;
            case CREATE -> CREATE;
            case UPDATE -> UPDATE;
            case REPLACE -> DELETE_THEN_CREATE;
            case DELETE -> DELETE;
            case READ -> READ;
            case FORGET -> FORGET;
            case RESUME -> RESUME;
        };
    }

    String meaning() {
        return meaning;
    }

    /** Four columns, with the mark to the right and a space after it. */
    String margin(Style style) {
        String painted = switch (this) {
            case NONE -> mark;
            case CREATE -> style.green(mark);
            case UPDATE, RESUME -> style.yellow(mark);
            case DELETE, FORGET -> style.red(mark);
            case DELETE_THEN_CREATE -> style.red("-") + "/" + style.green("+");
            case CREATE_THEN_DELETE -> style.green("+") + "/" + style.red("-");
            case READ -> style.cyan(mark);
        };
        return " ".repeat(WIDTH - mark.length()) + painted + " ";
    }
}
