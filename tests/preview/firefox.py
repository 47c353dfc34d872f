"""Drives Firefox over WebDriver BiDi, since Playwright drives only a build of its own."""

import asyncio
import json
import os
import subprocess
from base64 import b64decode
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

from tests.editors.workbench import FONTS, PATIENCE
from tests.support import until

KEYS = {"ArrowRight": "\ue014", "Control": "\ue009"}
_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # Whatever the others miss finds no host.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


@asynccontextmanager
async def firefox(program, profile):
    """Runs a headless Firefox that talks to no other machine, and gives its tab."""
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _OFFLINE.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | FONTS | {"HOME": str(profile)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    announcement = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, env=environment, **quiet) as process:
        try:
            until(lambda: announcement.exists() and "}" in announcement.read_text(), "Firefox to listen")
            port = json.loads(announcement.read_text())["ws_port"]
            async with aiohttp.ClientSession() as client:
                socket = await client.ws_connect(f"ws://127.0.0.1:{port}/session", max_msg_size=0)
                tab = Tab(socket)
                await tab.start()
                yield tab
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self._context = socket, count(1), None
        self.errors = []
        """What the page has thrown, or written to the console as an error."""

    async def start(self):
        await self._call("session.new", capabilities={})
        await self._call("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._call("browsingContext.create", type="tab"))["context"]

    async def resize(self, width, height):
        size = {"width": width, "height": height}
        await self._call("browsingContext.setViewport", context=self._context, viewport=size)

    async def open(self, address):
        await self._call("browsingContext.navigate", context=self._context, url=address, wait="complete")

    async def value(self, script):
        """Returns the value of an expression, in which `$` finds an element."""
        function = f"async ($) => JSON.stringify((await ({script})) ?? null)"
        wrapped = f"({function})(each => document.querySelector(each))"
        target = {"context": self._context}
        answer = await self._call("script.evaluate", expression=wrapped, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    async def wait_for(self, script):
        try:
            async with asyncio.timeout(PATIENCE):
                while not await self.value(script):
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise AssertionError(f"waited in vain for {script}; the console has {self.errors}") from None

    async def wait_for_text(self, selector, text):
        await self.wait_for(f"$({selector!r})?.textContent.includes({text!r})")

    async def click(self, selector):
        await self.wait_for(f"$({selector!r})?.checkVisibility()")
        await self.value(f"$({selector!r}).scrollIntoView({{block: 'nearest'}})")
        box = await self.value(f"$({selector!r}).getBoundingClientRect()")
        await self._drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    async def drag_over(self, *cells):
        """Clicks a cell of the level, or drags through several."""
        await self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        box = await self.value("$('#stage').getBoundingClientRect()")
        left, top, scale = map(float, (await self.value("$('#stage').dataset.view")).split())
        left, top = box["x"] + left, box["y"] + top
        await self._drag([(left + (x + 0.5) * scale, top + (y + 0.5) * scale) for x, y in cells])

    async def press(self, *chord):
        keys = [KEYS.get(key, key) for key in chord]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        await self._perform("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    async def screenshot(self, path):
        picture = await self._call("browsingContext.captureScreenshot", context=self._context)
        path.write_bytes(b64decode(picture["data"]))

    async def _drag(self, points):
        first, *others = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        await self._perform("pointer", [first, down, *others, up])

    async def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self._call("input.performActions", context=self._context, actions=[source])

    async def _call(self, method, **params):
        number = next(self._ids)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while True:
            message = await self._socket.receive_json(timeout=PATIENCE)
            if message.get("id") == number:
                assert message["type"] == "success", message
                return message["result"]
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
