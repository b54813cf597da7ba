package dev.slipway.hcl.function;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The table of built-in functions. A family's class is loaded only when one of its functions is first called. */
public final class Functions {
    private enum Family {
        NUMERIC("abs ceil floor log max min parseint pow signum sum"),
        STRING("chomp endswith format formatlist indent join lower regex regexall replace split startswith strcontains "
                + "strrev substr title trim trimprefix trimspace trimsuffix upper"),
        LIST("alltrue anytrue chunklist coalesce coalescelist compact concat contains distinct element flatten index "
                + "length matchkeys one range reverse slice sort"),
        MAP("keys lookup merge transpose values zipmap"),
        SET("setintersection setproduct setsubtract setunion"),
        ENCODING("base64decode base64encode base64gunzip base64gzip csvdecode jsondecode jsonencode textdecodebase64 "
                + "textencodebase64 urldecode urlencode yamldecode yamlencode"),
        FILE("abspath basename dirname file filebase64 fileexists fileset pathexpand"),
        TEMPLATE("templatefile templatestring"),
        HASH(
                "base64sha256 base64sha512 bcrypt filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512 "
                        + "md5 rsadecrypt sha1 sha256 sha512 uuid uuidv5"),
        TIME("formatdate plantimestamp timeadd timecmp timestamp"),
        NETWORK("cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets"),
        TYPE("ephemeralasnull issensitive nonsensitive sensitive tobool tolist tomap tonumber toset tostring");

        private final String names;

        Family(String names) {
            this.names = names;
        }
    }

    private static final Map<String, Family> FAMILIES = index();
    private static final Map<String, Builtin> DEFINED = new ConcurrentHashMap<>();

    private Functions() {}

    public static Set<String> names() {
        return FAMILIES.keySet();
    }

    public static Optional<Builtin> find(String name) {
        return Optional.ofNullable(FAMILIES.get(name))
                .map(family -> DEFINED.computeIfAbsent(name, key -> define(family, key)));
    }

    static IllegalArgumentException notInFamily(String name) {
        return new IllegalArgumentException("The function table puts " + name + " in the wrong family");
    }

    private static Builtin define(Family family, String name) {
        return switch (family) {
            case NUMERIC -> NumericFunctions.define(name);
            case STRING -> StringFunctions.define(name);
            case LIST -> ListFunctions.define(name);
            case MAP -> MapFunctions.define(name);
            case SET -> SetFunctions.define(name);
            case ENCODING -> EncodingFunctions.define(name).costly();
            case FILE -> FileFunctions.define(name).costly();
            case TEMPLATE -> TemplateFunctions.define(name);
            case HASH -> HashFunctions.define(name).costly();
            case TIME -> TimeFunctions.define(name).costly();
            case NETWORK -> NetworkFunctions.define(name).costly();
            case TYPE -> TypeFunctions.define(name);
        };
    }

    private static Map<String, Family> index() {
        Map<String, Family> families = new HashMap<>();
        for (Family family : Family.values()) {
            for (String name : family.names.split(" ", -1)) {
                families.put(name, family);
            }
        }
        return Map.copyOf(families);
    }
}
