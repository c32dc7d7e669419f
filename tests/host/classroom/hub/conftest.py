"""A hub and its Pis on one loop."""

import pytest

from tests.rigs.network import Network


@pytest.fixture
def hub(computer):
    hub = computer("hub", "")
    hub.change_to("Oak")
    hub.saved()
    return hub


@pytest.fixture
def net(hub, monkeypatch):
    net = Network(hub, monkeypatch)
    yield net
    net.close()


@pytest.fixture
def pi(computer, net):
    """Table 1, which has given one answer."""
    net.join(pi := computer("pi"))
    net.settle()
    pi.trios[0].say("white")
    net.settle()
    return pi
