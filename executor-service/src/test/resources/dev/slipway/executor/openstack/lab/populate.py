"""Fills an empty cloud: `catalog` registers the endpoints, and `resources` adds images, flavors and networks."""
import sys

import requests

keystone, placement, glance, neutron, nova = (f"http://127.0.0.1:{port}" for port in sys.argv[2:])
admin = {"name": "admin", "domain": {"id": "default"}}
identity = {"methods": ["password"], "password": {"user": {**admin, "password": "pw"}}}
login = requests.post(keystone + "/v3/auth/tokens", json={"auth": {"identity": identity, "scope": {"project": admin}}})
headers = {"X-Auth-Token": login.headers["X-Subject-Token"]}


def send(url, body, method="POST"):
    reply = requests.request(method, url, headers=headers, json=body)
    if not reply.ok:
        sys.exit(f"{url}: {reply.text}")
    return reply.json()


def create(kind, **fields):
    return send(f"{neutron}/v2.0/{kind}s", {kind: fields})[kind]["id"]


if sys.argv[1] == "catalog":
    for kind, url in {"placement": placement, "image": glance, "network": neutron, "compute": nova + "/v2.1"}.items():
        service = send(keystone + "/v3/services", {"service": {"type": kind, "name": kind}})["service"]["id"]
        for interface in "public", "internal":
            endpoint = {"service_id": service, "interface": interface, "region_id": "RegionOne", "url": url}
            send(keystone + "/v3/endpoints", {"endpoint": endpoint})
else:
    for name in "debian", "alpine":
        fields = {"name": name, "disk_format": "raw", "container_format": "bare", "visibility": "public"}
        image = send(glance + "/v2/images", fields)["id"]
        binary = {**headers, "Content-Type": "application/octet-stream"}
        requests.put(f"{glance}/v2/images/{image}/file", headers=binary, data=bytes(1024)).raise_for_status()
    # No compute host has room for the last.
    for name, ram in {"tiny": 64, "small": 128, "medium": 256, "large": 512, "vast": 1 << 30}.items():
        flavor = {"name": name, "ram": ram, "vcpus": 1, "disk": 1, "OS-FLV-EXT-DATA:ephemeral": 1}
        send(nova + "/v2.1/flavors", {"flavor": flavor})
    # Every address is one of loopback's, or a unique local one. Neutron refuses DHCP on loopback.
    lab = create("network", name="lab", shared=True)
    create("subnet", network_id=lab, ip_version=6, cidr="fd25::/64", ipv6_address_mode="dhcpv6-stateful")
    inner = create("subnet", network_id=lab, ip_version=4, cidr="127.25.0.0/22", enable_dhcp=False)
    public = create("network", name="public", **{"router:external": True})
    create("subnet", network_id=public, ip_version=4, cidr="127.26.0.0/24", enable_dhcp=False)
    router = create("router", external_gateway_info={"network_id": public})
    send(f"{neutron}/v2.0/routers/{router}/add_router_interface", {"subnet_id": inner}, "PUT")
