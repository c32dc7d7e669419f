"""Where other devices in the room can reach this machine.

It goes by the adapters' names and numbers, and sends nothing. The default route would be no guide:
a VPN takes it, and a travel router with no internet may not give one.
"""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple

USUAL_PORT = 8077
# Virtual machines', containers' and VPNs' adapters. Linux and macOS begin a short name with one of
# the first kind. Windows gives a name such as "Ethernet 2", and a description with the second.
NOT_IN_THE_ROOM = re.compile(
    r"^(vbox|vmnet|vmenet|vnic|virbr|vnet|veth|docker|podman|br-|bridge\d|lx[cd]|incus|cni|flannel"
    r"|mpqemu|waydroid|u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|nordlynx|ham\d)"
    r"|virtual|vmware|hyper-v|parallels|loopback|vpn|tunnel|wintun|tap-windows|wireguard|tailscale"
    r"|zerotier|hamachi|anyconnect|pangp|fortinet|juniper|sonicwall|zscaler|cloudflare",
    re.IGNORECASE | re.MULTILINE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE | re.MULTILINE)


class Network(NamedTuple):
    id: str  # such as 192.168.8.0/24, which stays when the router gives this machine a new number
    number: str  # this machine's
    adapter: str


def room_networks(picked: str = "") -> list[Network]:
    """Return this machine's networks: the `picked` one first, then the likeliest for a class."""
    import ifaddr

    found = []
    for card in ifaddr.get_adapters():
        for ip in (ip for ip in card.ips if isinstance(ip.ip, str)):
            place = IPv4Interface((ip.ip, ip.network_prefix))
            if not (place.is_loopback or place.is_link_local):
                network = Network(str(place.network), str(place.ip), ip.nice_name)
                doubts = _doubts(place, f"{ip.nice_name}\n{card.nice_name}")
                found.append((network.id != picked, doubts, network))
    best: dict[str, Network] = {}
    for *_, network in sorted(found, key=lambda it: it[:2]):
        best.setdefault(network.id, network)
    return list(best.values())


def room_addresses(picked: str = "") -> list[str]:
    return [network.number for network in room_networks(picked)]


def _doubts(place: IPv4Interface, names: str) -> tuple[bool, ...]:
    """Return a sort key of reasons to doubt that tablets are on this network, weightiest first."""
    wired = not WIRELESS.search(names)
    return (
        bool(NOT_IN_THE_ROOM.search(names)) or place.network.num_addresses <= 2,
        wired and place.ip.packed[-1] == 1,  # we are its router, as for a virtual machine's
        not str(place.ip).startswith("192.168."),  # a travel router's, beside the school's
        wired,
    )
