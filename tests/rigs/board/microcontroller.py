import sys

import supervisor


class cpu:
    uid = bytearray(sys.argv[4].encode())


class watchdog:
    timeout = mode = None

    @classmethod
    def feed(cls):
        assert cls.mode == "reset" and 0 < cls.timeout <= 8
        assert not supervisor.runtime.autoreload
