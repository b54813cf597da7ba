package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Takes from each line of a {@code <<-} heredoc the indentation that all its lines share. Blank lines do not count. */
final class HeredocIndent {
    private HeredocIndent() {}

    static List<TemplatePiece> remove(List<TemplatePiece> pieces) {
        int shared = Integer.MAX_VALUE;
        BitSet indented = new BitSet();
        boolean lineStart = true;
        for (int i = 0; i < pieces.size(); i++) {
            String text = pieces.get(i) instanceof TemplatePiece.Characters characters ? characters.text() : "";
            if (lineStart) {
                int indent = text.length() - Text.trimLeadingSpace(text).length();
                if (indent < text.length() || !text.endsWith("\n")) {
                    shared = Math.min(shared, indent);
                    indented.set(i);
                }
            }
            lineStart = text.endsWith("\n");
        }
        List<TemplatePiece> result = new ArrayList<>(pieces);
        for (int i = indented.nextSetBit(0); i >= 0; i = indented.nextSetBit(i + 1)) {
            if (pieces.get(i) instanceof TemplatePiece.Characters(String text, SourceRange range)) {
                result.set(i, new TemplatePiece.Characters(text.substring(shared), range));
            }
        }
        return result;
    }
}
