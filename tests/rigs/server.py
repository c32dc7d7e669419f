"""`tracetable run` as a process of its own, and plain clients for it."""

import asyncio
import json
import re
import subprocess
from contextlib import asynccontextmanager
from html import unescape

import aiohttp

from tests.rigs.trio import COMMAND, ROOT


class Server:
    def __init__(self, data, *arguments, command=COMMAND, **options):
        self.data, self.arguments, self.port = data, arguments, 0
        self._command, self._options = command, options
        self.start()

    def start(self):
        run = ["run", "--no-browser", "--data", self.data, "--port", self.port, *self.arguments]
        self.process = self._started([*map(str, run)])
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, f"it ended, saying {self.said!r}"
            self.said += line
        self.port, self.pin = re.search(r":(\d+)/teacher +PIN: (\d+)", self.said).groups()
        self.address = f"http://127.0.0.1:{self.port}"

    def _started(self, arguments):
        if hasattr(self._command, "start"):  # a `Warm` one, which Windows cannot import
            return self._command.start(arguments, **self._options)
        command = [*self._command, *arguments]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=ROOT, **self._options
        )

    @property
    def settings(self):
        return json.loads((self.data / "settings.json").read_text())

    def link(self, number=1):
        return f"{self.address}/t/{self.settings['codes'][str(number)]}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @asynccontextmanager
    async def client(self, teacher=False):
        jar = aiohttp.CookieJar(unsafe=True)
        async with aiohttp.ClientSession(
            headers={"Origin": self.address}, cookie_jar=jar
        ) as client:
            if teacher:
                await client.post(f"{self.address}/sign-in", data={"pin": self.pin})
            yield client


async def as_the_teacher(door):
    """A visitor to the views' `Door` who has signed in."""
    teacher = door.visitor()
    await door.sign_in(teacher)
    return teacher


class Page:
    """What a browser would hold, without the browser."""

    def __init__(self, socket):
        self.socket, self.parts, self.turn = socket, {}, None

    @classmethod
    async def open(cls, client, link):
        page = cls(await client.ws_connect(f"{link}/live"))
        await page._next()
        page.turn = page.parts.get("turn")
        return page

    async def _next(self):
        message = await self.socket.receive_json(timeout=30)
        self.parts |= message.get("parts", {})
        return message

    async def send(self, **message):
        await self.socket.send_json(message)
        while "ack" not in (reply := await self._next()):
            pass
        self.turn = reply.get("turn")
        return reply

    async def tap(self, press):
        return await self.send(turn=self.turn, press=press)

    async def shows(self, part, text):
        await self.until(lambda parts: text in parts.get(part, ""))

    async def until(self, holds):
        while not holds(self.parts):
            await self._next()


def console_shows(server, part, text):
    async def look():
        async with server.client(teacher=True) as client:
            await (await Page.open(client, f"{server.address}/teacher")).shows(part, text)

    asyncio.run(look())


async def words(response):
    return unescape(await response.text())
