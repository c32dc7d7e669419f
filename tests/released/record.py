"""Records what a release does: `python -m tests.released.record tests/released/COMMIT`."""

import asyncio
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from tests.rigs.released import command_of
from tests.rigs.server import Page, Server
from tests.rigs.trio import PUPIL_LINES, Trio, as_buttons, right_line

MODES = ("step", "predict", "trace")
OWN_LESSONS = {
    "year 5.toml": ('activity = "ant"\ntitle = "Zoë’s walk"\nsteps = 5\nnext = "sums"\n', "utf-16"),
    "windows.toml": ("activity = “ant”\r\ntitle = “Café in Málaga”\r\nsteps = 2\r\n", "cp1252"),
}
EXAMPLES = {"sums": "flowchart", "laps": "garden", "hearts": "puzzle"}
PROFILE = 'base = "virtual"\npitch_mm = 16.7\nfirst_corner = "A7"\n\n[pins]\nstep_1 = 2\nback = 3\n'
# Each table's lesson, mode and seats, and how far it gets with each class.
TABLES = [
    ("ant", "predict", "0", 200, 22),
    ("flowchart", "trace", "0", 30, 41),
    ("race-track", "step", "2", 10, 9),
    ("garden-21", "predict", "0", 25, 6),
    ("year-5", "trace", "0", 12, 17),
    ("hearts", "step", "1", 40, 3),
]
ALONG = ["3 step"] * 3 + ["2 step", "1 next", "2 prev", "pass", "pause"]
MENUS = {
    "every-item": [
        line
        for item in range(7)
        for line in ["1 say white", "teacher", *["1 step"] * item, *ALONG, "teacher", "1 step"]
    ],
    "forwards": ["teacher", "1 step", "1 step", "3 step", "teacher"] * 23,
    "backwards": ["teacher", "1 step", "1 step", "2 step", "teacher"] * 23,
    "modes": ["teacher", *["1 step"] * 3, "3 next", "teacher", "1 step"] * 4,
    "seats": ["teacher", *["1 step"] * 4, "3 step", "teacher", "pass"] * 8,
    "leaving": [
        *("1 say white", "teacher", "back", "teacher", *["1 step"] * 5, "3 step", "teacher"),
        *("teacher", "teacher", "teacher", "1 step", "teacher", "reset", "reset", "restore"),
    ],
}


def lines_for(lesson, mode, chance):
    """Right answers with wrong ones and stray buttons among them, to the end and a little past."""
    trio, lines = Trio(lesson, mode), []
    slips = 0.01 if lesson == "ant-edge" else 0.15
    while trio.game.seat:
        luck, choices = chance.random(), trio.sees["choices"]
        if luck < slips or (choices and not lines):
            wanted = [chance.choice(PUPIL_LINES)]
        elif choices and luck < slips + (0.5 if trio.sees["phase"] == "building" else slips):
            wanted = [f"{trio.game.seat} say {chance.choice(choices)}"]
        elif luck > 0.85 and not trio.game.choice:
            wanted = as_buttons(trio.game, right_line(trio.game))
        else:
            wanted = [right_line(trio.game)]
        trio.press(*wanted)
        lines += wanted
    return [*lines, "1 next", "1 step", "back", "1 step", "2 step", "3 step", "reset", "restore"]


class Recorder:
    def __init__(self, folder):
        self.folder, self.data, self.command = folder, folder / "data", command_of(folder)

    def run(self, *arguments, script="", data="nowhere"):
        env = os.environ | {"TRACETABLE_DATA": str(data), "TZ": "UTC"}
        command = [*self.command, *map(str, arguments)]
        return subprocess.check_output(command, input=script.encode(), env=env).decode()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def play(self, name, arguments, lines, **options):
        script = "\n".join([f"# play {' '.join(arguments)}", *lines, ""])
        seen = self.run("play", *arguments, "--json", script=script, **options).splitlines()
        colourless = [json.loads(line) | {"grid": None} for line in seen]
        self.write(f"{name}.txt", script)
        self.write(f"{name}.jsonl", "".join(json.dumps(view) + "\n" for view in colourless))

    def data_folder(self):
        for name, kind in EXAMPLES.items():
            self.run("new", kind, self.data / "lessons" / f"{name}.toml")
        for name, (text, encoding) in OWN_LESSONS.items():
            (self.data / "lessons" / name).write_bytes(text.encode(encoding))
        (self.data / "profile.toml").write_text(PROFILE)
        with Server(self.data, "--tables", len(TABLES), command=self.command) as server:
            asyncio.run(self._two_classes(server))
            server.process.terminate()
            server.process.wait()
        (self.data / "in-use").unlink()
        self.write("answers.csv", self.run("export", data=self.data))
        for empty in self.data.glob("journal.sqlite3-*"):
            empty.unlink()

    async def _two_classes(self, server):
        chance = random.Random("classes")
        async with server.client(teacher=True) as client:
            console = await Page.open(client, f"{server.address}/teacher")
            names = {"do": "rename", "name-2": "Window", "name-3": "=Café"}
            await client.post(f"{server.address}/teacher/tables", data=names)
            for visit in range(2):
                if visit:
                    await console.send(do="new_class")
                for number, (lesson, mode, seats, *presses) in enumerate(TABLES, 1):
                    order = {"table": str(number), "lesson": lesson, "mode": mode, "seats": seats}
                    await console.send(do="set", **order)
                    text = next(self.data.glob(f"lessons/{lesson[:4]}*"), None)
                    page = await Page.open(client, server.link(number))
                    for line in lines_for(str(text or lesson), mode, chance)[: presses[visit]]:
                        if line not in ("reset", "restore"):
                            await page.tap(line.lstrip("123 "))
                            await asyncio.sleep(0.05)

    def standing(self):
        """Where the release finds each table when it opens the folder again."""
        code = self.command[-1].replace("tracetable.cli.main(sys.argv[1:])", REOPEN)
        copy = shutil.copytree(self.data, self.folder / "copy")
        found = subprocess.check_output([sys.executable, "-c", code, copy], text=True)
        shutil.rmtree(copy)
        self.write("tables.json", found)

    def lessons(self):
        listed = json.loads(self.run("lessons", "--json", data=self.data))
        for lesson in listed:
            for command in ("trace", "check"):
                said = self.run(command, lesson["id"], "--json", data=self.data)
                lesson[command] = json.loads(said)
        self.write("lessons.json", "[\n" + ",\n".join(map(json.dumps, listed)) + "\n]\n")
        for lesson in json.loads(self.run("lessons", "--json")):
            for mode in MODES:
                name = f"{lesson['id']}-{mode}"
                lines = lines_for(lesson["id"], mode, random.Random(name))
                self.play(f"scripts/{name}", [lesson["id"], "--mode", mode], lines)
        for name, lines in MENUS.items():
            self.play(f"scripts/menu-{name}", ["ant"], lines)
            self.play(f"scripts/own-menu-{name}", ["year-5"], lines, data=self.data)


REOPEN = """
import json, pathlib
from tracetable.classroom.room import Journal, Library, Room
from tracetable.play.view import view
from tracetable.settings import load_settings
data, found = pathlib.Path(sys.argv[1]), {}
room = Room(Library(data), Journal(data), load_settings(data))
for number in list(room.settings.codes):
    table = room.add_table(number, "virtual").table
    found[number] = [view(table) | {"grid": None}]
    table.restore()
    found[number].append(view(table) | {"grid": None})
print(json.dumps(found))
"""

if __name__ == "__main__":
    recorder = Recorder(Path(sys.argv[1]).absolute())
    recorder.data_folder()
    recorder.standing()
    recorder.lessons()
