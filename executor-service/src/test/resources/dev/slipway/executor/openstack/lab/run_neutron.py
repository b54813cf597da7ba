"""Neutron with no agents: its test driver is made to bind every port as active."""
from neutron.cmd.eventlet.server import main  # must come first

import threading

from eventlet.wsgi import HttpProtocol
from neutron.plugins.ml2 import plugin  # noqa: F401
from neutron.tests.unit.plugins.ml2.drivers.mechanism_test import TestMechanismDriver
from sqlalchemy import orm

# Ports refer to models that no loaded plugin imports. Before the plugin, this would cost rules their descriptions.
from neutron.db.migration.models import head  # noqa: F401

turn = threading.Lock()
respond = HttpProtocol.handle_one_response


def respond_in_turn(protocol):
    """SQLite has one writer, and a green thread that waits for it stops the one that is writing."""
    with turn:
        respond(protocol)


def bind_port(_, context):
    context.set_binding(context.segments_to_bind[0]["id"], "ovs", {"port_filter": True}, status="ACTIVE")


TestMechanismDriver._check_port_context = lambda *_: None
TestMechanismDriver.update_port_precommit = lambda *_: None
TestMechanismDriver.bind_port = bind_port
HttpProtocol.handle_one_response = respond_in_turn
orm.configure_mappers()
main()
