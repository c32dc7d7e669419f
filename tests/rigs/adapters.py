"""Made-up network adapters, each a line: `NAME NUMBER/BITS`, or `NAME|DESCRIPTION NUMBER/BITS`."""

import sys

import ifaddr


def adapters(*lines):
    return [_adapter(*line.rsplit(" ", 1)) for line in lines]


def _adapter(names, place):
    (name, _, description), (number, bits) = names.partition("|"), place.split("/")
    ips = [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(number, int(bits), name)]
    return ifaddr.Adapter(name, description or name, ips)


def on_networks(*lines):
    """The command for a `tracetable` that finds these in place of the machine's."""
    return [sys.executable, "-m", "tests.rigs.adapters", "\n".join(lines)]


if __name__ == "__main__":
    from tracetable.cli import main

    ifaddr.get_adapters = lambda: adapters(*sys.argv[1].splitlines())
    main(sys.argv[2:])
