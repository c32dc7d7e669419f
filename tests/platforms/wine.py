"""A Windows 10 with nothing installed, as Wine plays it."""

import os
import subprocess
import zipfile
from pathlib import Path

import psutil

from tests.rigs.trio import ROOT

ZIP = ROOT / "dist" / "TraceTable-windows.zip"
# Every Windows 10 has this library. Typst needs it, and Wine 8 lacks it.
RANDOM_BYTES = """
int __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long count) {
    return SystemFunction036(to, count);
}
"""


class Laptop:
    def __init__(self, folder):
        self.folder, self.disk = folder, folder / "wine" / "drive_c"
        self.opened = folder / "opened"  # the link that a browser was last asked for
        browser = folder / "xdg-open"
        browser.write_text(f'#!/bin/sh\nprintf %s "$1" > {self.opened}\n')
        browser.chmod(0o755)
        self.environment = {
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "PYTHONHOME": r"C:\another Python",  # which must be ignored
        }
        self.run("winecfg", "/v", "win10")
        library = self.disk / "windows/system32/bcryptprimitives.dll"
        build = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library]
        subprocess.run(build, input=RANDOM_BYTES, text=True, check=True)

    def unpack(self, folder):
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(folder)
        return Path(folder, "TraceTable")

    def add_drive(self, letter, kind):
        """`kind` is Wine's word for it: "floppy" is any that can be removed."""
        (place := self.folder / letter).mkdir()
        (self.folder / "wine" / "dosdevices" / f"{letter}:").symlink_to(place)
        self.run("reg", "add", r"HKLM\Software\Wine\Drives", "/v", f"{letter}:", "/d", kind)
        self.switch_off()
        return place

    def start(self, *command, cwd=None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = ["wine", *map(str, command)]
        text = {"encoding": "utf-8", "errors": "replace"}
        return subprocess.Popen(command, env=self.environment, cwd=cwd, **pipes, **text)

    def run(self, *command, cwd=None):
        """Its exit status, and all that it said."""
        process = self.start(*command, cwd=cwd)
        said, _ = process.communicate(timeout=300)
        return process.returncode, said

    def processes(self, name):
        ours = self.environment["WINEPREFIX"]
        named = (it for it in psutil.process_iter(["name"]) if it.info["name"].startswith(name))
        return [it for it in named if it.environ().get("WINEPREFIX") == ours]

    def switch_off(self):
        """Every program is killed where it stands."""
        for how in ("--kill", "--wait"):
            subprocess.run(["wineserver", how], env=self.environment)
