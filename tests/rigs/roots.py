"""Made-up disks of Raspberry Pis, for the installer and the doctor."""

import os

from tracetable.setup.install.boot import BEGIN, END
from tracetable.setup.install.places import under
from tracetable.setup.install.plan import find_pi, installing, uninstalling
from tracetable.setup.install.steps import carry_out

MODELS = {
    "zero": "Raspberry Pi Zero 2 W Rev 1.0",
    "4": "Raspberry Pi 4 Model B Rev 1.4",
    "5": "Raspberry Pi 5 Model B Rev 1.0",
}
CONFIG = "/boot/firmware/config.txt"
FRESH_CONFIG = "#dtparam=spi=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
THROTTLED = "/sys/devices/platform/soc/soc:firmware/get_throttled"


class Disk:
    """Commands are recorded and never run. Those that make accounts are acted out."""

    def __init__(self, root, model="4"):
        self.root, self.commands = root, []
        self.write("/proc/device-tree/model", MODELS.get(model, model) + "\0")
        self.write(CONFIG, FRESH_CONFIG)
        self.write("/usr/lib/aarch64-linux-gnu/libc.so.6")
        self.write("/etc/hostname", "table-one\n")
        self.write("/etc/passwd", "root:x:0:0::/root:/bin/bash\n")
        self.write("/etc/group", "dialout:x:20:\nspi:x:989:\ngpio:x:993:\n")
        self.write("/dev/gpiochip0")
        self.write(THROTTLED, "0\n")

    def path(self, place):
        return under(self.root, place)

    def read(self, place):
        return self.path(place).read_text()

    def write(self, place, text=""):
        self.path(place).parent.mkdir(parents=True, exist_ok=True)
        self.path(place).write_text(text)

    def add(self, place, text):
        self.write(place, self.read(place) + text)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def install(self, profile=None):
        return self._follow(installing(find_pi(self.root), profile))

    def uninstall(self):
        return self._follow(uninstalling(find_pi(self.root)))

    def as_first_released(self):
        """The boot file as that installer left it on a Zero 2 W."""
        self.write(CONFIG, f"{FRESH_CONFIG}{BEGIN}\n[all]\ndtparam=spi=on\ncore_freq=250\n{END}\n")

    def reboot(self):
        if "\ndtparam=spi=on" in self.read(CONFIG):
            self.write("/dev/spidev0.0")
        modules = "".join(file.read_text() for file in self.root.glob("etc/modules-load.d/*.conf"))
        if "\ndtparam=i2c_arm=on" in self.read(CONFIG) and "i2c-dev" in modules.split():
            self.write("/dev/i2c-1")

    def _follow(self, plan):
        self.commands.clear()
        carry_out(plan.steps, self.root, self._record, lambda _line: None)
        return " ".join(plan.notes)

    def _record(self, command):
        self.commands.append(" ".join(command))
        program, name = command[0], command[-1]
        if program == "groupadd":
            self.add("/etc/group", f"{name}:x:900:\n")
        elif program == "useradd":
            self.add("/etc/passwd", f"{name}:x:{os.getuid()}:900:::\n")
        elif program == "usermod":
            self.write("/etc/group", self.read("/etc/group").replace(":\n", f":{name}\n"))
        elif program == "userdel":
            self.write("/etc/passwd", self.read("/etc/passwd").partition(name)[0])
