package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** One step of a {@link Expression.Traversal}. */
public sealed interface Step {
    SourceRange range();

    /** {@code .name} */
    record GetAttribute(String name, SourceRange range) implements Step {}

    /** {@code [key]}, or the older {@code .0}. */
    record Index(Expression key, SourceRange range) implements Step {}

    /** {@code [*]} or {@code .*}, with the steps that apply to each element. */
    record Splat(List<Step> each, SourceRange range) implements Step {}
}
