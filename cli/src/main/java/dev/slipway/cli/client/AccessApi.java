package dev.slipway.cli.client;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.access.TokenRequest;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.api.Page;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The routes about tokens and the audit log. */
public final class AccessApi {
    private static final int LARGEST_PAGE = 1000;

    private final Transport transport;

    public AccessApi(Shell shell) {
        this.transport = Transport.of(shell);
    }

    /** If an answer is lost, its token stays in the list, but nobody has it. */
    public IssuedToken create(TokenRequest request) {
        Content json = out -> out.write(Json.bytes(request));
        return call(
                new Request(
                        "POST", "/v1/tokens", Map.of("Content-Type", "application/json"), json, Request.USUAL_TIMEOUT),
                new TypeReference<>() {});
    }

    public IssuedToken exchange() {
        return call(Request.post("/v1/tokens/exchange"), new TypeReference<>() {});
    }

    public List<TokenView> tokens(boolean all) {
        return pages("/v1/tokens?all=" + all + "&", Integer.MAX_VALUE, new TypeReference<Page<TokenView>>() {})
                .items();
    }

    public TokenView revoke(String id) {
        return call(
                new Request("DELETE", "/v1/tokens/" + Request.escape(id), Map.of(), null, Request.USUAL_TIMEOUT),
                new TypeReference<>() {});
    }

    public Page<AuditEntry> audit(Map<String, String> filters, int limit) {
        String query = filters.entrySet().stream()
                .map(filter -> filter.getKey() + "=" + Request.escape(filter.getValue()) + "&")
                .collect(Collectors.joining());
        return pages("/v1/audit?" + query, limit, new TypeReference<Page<AuditEntry>>() {});
    }

    private <T> Page<T> pages(String path, int limit, TypeReference<Page<T>> type) {
        List<T> items = new ArrayList<>();
        String cursor = null;
        do {
            String query = "limit=" + Math.min(LARGEST_PAGE, limit - items.size())
                    + (cursor == null ? "" : "&cursor=" + Request.escape(cursor));
            Page<T> page = call(Request.get(path + query), type);
            items.addAll(page.items());
            cursor = page.next();
        } while (cursor != null && items.size() < limit);
        return new Page<>(items, cursor);
    }

    private <T> T call(Request request, TypeReference<T> type) {
        byte[] body = transport.call(request, InputStream::readAllBytes);
        try {
            return Json.read(body, type);
        } catch (UncheckedIOException e) {
            throw new CommandException(
                    "The answer from " + transport.access() + " is not what a Slipway server of this version gives.",
                    e);
        }
    }
}
