"""Debian's Firefox and WebKitGTK, which Playwright cannot drive. Both obey the commands of WebDriver."""

import json
import os
import socket
from contextlib import contextmanager
from subprocess import DEVNULL

from support import Server, free_port, program, started, wait_until

ENTER = "\ue007"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_QUIET = {"stdout": DEVNULL, "stderr": DEVNULL}

# Debian has no geckodriver, so Firefox gets these commands by their names in its own protocol, Marionette.
_PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "SwitchToFrame": "frame",
    "PerformActions": "actions",
}


class Browser:
    """`send` takes a command's name and its parameters, and returns its value."""

    def __init__(self, send):
        self.send = send

    def evaluate(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def _find(self, selector):
        return self.send("FindElement", using="css selector", value=selector)[_ELEMENT]

    def click(self, selector):
        self.send("ElementClick", id=self._find(selector))

    def drag(self, start, end):
        def move_to(selector):
            return {"type": "pointerMove", "origin": {_ELEMENT: self._find(selector)}, "x": 0, "y": 0}

        steps = [
            move_to(start),
            {"type": "pointerDown", "button": 0},
            move_to(end),
            {"type": "pointerUp", "button": 0},
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self._find(selector), text=text)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _read_message(stream):
    """A message is its length, a colon, and JSON."""
    digits = b""
    while (character := stream.read(1)).isdigit():
        digits += character
    return json.loads(stream.read(int(digits)))


@contextmanager
def firefox(folder):
    port = free_port()
    preferences = {"marionette.port": port, "network.dns.disabled": True}  # It must not call home.
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder
    with started(*command, env=os.environ | {"HOME": str(folder)}, **_QUIET):
        wait_until(lambda: _is_listening(port))
        with socket.create_connection(("127.0.0.1", port), 60) as link, link.makefile("rb") as stream:

            def send(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = _read_message(stream)
                assert not error, error
                return result and result.get("value")

            _read_message(stream)  # Firefox greets us.
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"
    command = *screen, program("WebKitWebDriver"), f"--port={port}"
    with started(*command, env=os.environ | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder)}, **_QUIET):
        wait_until(lambda: _is_listening(port))

        def post(path, parameters):
            response = Server(f"http://127.0.0.1:{port}").request(path, parameters)
            assert response.status == 200, response.content
            return json.loads(response.content)["value"]

        session = f"/session/{post('/session', {'capabilities': {}})['sessionId']}"
        post(f"{session}/window/rect", {"width": 1280, "height": 900})
        yield Browser(lambda name, **given: post(f"{session}/{_PATHS[name].format(**given)}", given))
