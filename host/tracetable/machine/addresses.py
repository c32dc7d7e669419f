"""Where other devices in the room can reach this machine."""

USUAL_PORT = 8077


def room_addresses() -> list[str]:
    """This machine's numbers on its networks, the likeliest for a classroom first."""
    import ifaddr

    found = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = [number for number in found if not number.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda n: (not n.startswith("192.168."), not n.startswith("10.")))
