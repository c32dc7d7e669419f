"""Which network tablets are sent to. The adapters are made up, and nothing is sent to them."""

import asyncio
import re
from html import unescape

import pytest
import segno

from tests.rigs.adapters import adapters, on_networks
from tests.rigs.school import free_port
from tests.rigs.server import Page, Server
from tracetable.machine.addresses import room_addresses

WIFI, VIRTUAL = "wlan0 10.20.4.17/22", "vboxnet0 192.168.56.1/24"
REAL = [WIFI, "en0 172.20.4.17/16", "enp3s0 10.20.4.17/22", "Wi-Fi|Intel(R) AX201 10.20.4.17/22"]
UNREAL = [
    VIRTUAL,
    "eth1 192.168.56.1/24",
    "docker0 172.17.0.1/16",
    "br-3f2a 192.168.16.1/20",
    "virbr0 192.168.122.1/24",
    "tun0 192.168.200.6/24",
    "wg0 192.168.9.2/24",
    "school 192.168.9.2/32",
    "utun4 192.168.200.6/24",
    "bridge100 192.168.64.1/24",
    "vnic0 10.211.55.2/24",
    "Ethernet 2|VirtualBox Host-Only Ethernet Adapter 192.168.56.2/24",
    "vEthernet (WSL)|Hyper-V Virtual Ethernet Adapter 192.168.80.1/20",
    "Ethernet 3|Cisco AnyConnect Secure Mobility Client 192.168.30.9/24",
    "Local Area Connection|TAP-Windows Adapter V9 192.168.30.9/24",
    "Local Area Connection* 2|Microsoft Wi-Fi Direct Virtual Adapter 192.168.137.1/24",
]


@pytest.fixture
def numbers(monkeypatch):
    def numbers(*lines, picked=""):
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters(*lines))
        return room_addresses(picked)

    return numbers


def number_of(line):
    return re.search(r"(\S+)/", line)[1]


@pytest.mark.parametrize("unreal", UNREAL)
def test_a_real_network_comes_before_a_virtual_machines_a_containers_or_a_vpns(numbers, unreal):
    for real in REAL:
        assert numbers(unreal, real) == [number_of(real), number_of(unreal)]


@pytest.mark.parametrize(
    ("other", "room"),
    [
        ("eth0 10.20.4.17/22", "wlan0 192.168.8.101/24"),  # a travel router
        (WIFI, "eth0 192.168.8.101/24"),  # the same, by cable
        ("eth0 10.20.4.17/22", "wlan0 10.42.0.1/24"),  # this machine's own hotspot
        ("vEthernet (Default Switch) 172.30.0.1/20", "vEthernet (External) 10.20.4.17/22"),
    ],
)
def test_the_likelier_of_two_networks_of_a_kind(numbers, other, room):
    assert numbers(other, room)[0] == number_of(room)


def test_numbers_that_lead_nowhere_are_left_out(numbers):
    assert numbers("lo 127.0.0.1/8", "eth0 169.254.3.4/16") == []


def test_a_picked_network_outlasts_a_new_number_and_is_passed_over_when_gone(numbers):
    assert numbers("eth0 192.168.8.5/24", WIFI, picked="10.20.4.0/22")[0] == "10.20.4.17"
    assert (
        numbers("eth0 192.168.8.5/24", "wlan0 10.20.5.9/22", picked="10.20.4.0/22")[0]
        == "10.20.5.9"
    )
    assert numbers(VIRTUAL, WIFI, picked="192.168.8.0/24")[0] == "10.20.4.17"


def test_the_teachers_pick_is_kept_and_is_in_every_link(data):
    async def pick(server):
        async with server.client(teacher=True) as client:
            console = await Page.open(client, f"{server.address}/teacher")
            for bad, why in [("192.168.9.0/24", "no longer"), (None, "Reload"), (["x"], "Reload")]:
                assert why in (await console.send(do="network", network=bad))["why"]
            await console.send(do="network", network="192.168.56.0/24")
            await console.shows("notices", "<b>http://192.168.56.1:")
            codes = await client.get(f"{server.address}/teacher/codes")
            tables = await client.post(f"{server.address}/teacher/tables", data={"do": "invite"})
            return unescape(await codes.text()), await tables.text()

    hub = "--hub", "--broker-port", free_port(), "--tables", 1
    with Server(data, "--share", *hub, command=on_networks(VIRTUAL, WIFI)) as server:
        assert "First table: http://10.20.4.17:" in server.said
        codes, tables = asyncio.run(pick(server))
        link = server.link().replace("127.0.0.1", "192.168.56.1")
        assert segno.make(link, micro=False).svg_data_uri(scale=5, light="#fff") in codes
        assert f"tracetable join 192.168.56.1:{server.port} " in tables
        server.kill()
        server.start()
        assert f"First table: {link}" in server.said
