"""Neutron with no agents: its test driver is made to bind every port as active."""
from neutron.cmd.eventlet.server import main
from neutron.tests.unit.plugins.ml2.drivers.mechanism_test import TestMechanismDriver


def bind_port(_, context):
    context.set_binding(context.segments_to_bind[0]["id"], "ovs", {"port_filter": True}, status="ACTIVE")


TestMechanismDriver._check_port_context = lambda *_: None
TestMechanismDriver.update_port_precommit = lambda *_: None
TestMechanismDriver.bind_port = bind_port
main()
