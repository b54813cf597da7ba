package dev.slipway.gateway.http;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Role;
import jakarta.enterprise.context.RequestScoped;

/** Who has sent the current request. */
@RequestScoped
public class Requester {
    /** The admin token is the only one. */
    public String name() {
        return "admin";
    }

    public Grant grant() {
        return Grant.everywhere(Role.ADMIN);
    }
}
