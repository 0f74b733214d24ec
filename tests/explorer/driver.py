"""Driving the explorer as a person does, through a network that can be slow or fail."""

import json
import re
import sys
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import wait_until

IVORY, ORANGE = 0, 1
STATUS = r"document.getElementById('status').textContent.replace(/\s+/g, ' ')"


@cache
def _file(server, path):
    return server.request(path)


class Network(ThreadingHTTPServer):
    """A proxy on loopback. Requests that match `failing` get `failure`, or else a closed connection."""

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):  # The page drops the requests that it cancels.
            super().handle_error(request, address)

    def restore(self, server):
        self.server, self.failing, self.failure = server, None, None
        self.release, self.waiting = None, set()

    @contextmanager
    def slow(self):
        """API requests get no answer until the block ends, however long a busy machine takes over it."""
        self.release = release = threading.Event()
        try:
            yield
            wait_until(lambda: self.waiting, 15)  # Otherwise the block has tested no slow answer.
        finally:
            self.release = None
            release.set()

    def __init__(self):
        network = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

            def do_GET(self):
                release, waiting = network.release, network.waiting
                if release and "/v1/" in self.path:
                    waiting.add(self)
                    release.wait()
                    waiting.remove(self)
                server = network.server
                response = server.request(self.path) if "/v1/" in self.path else _file(server, self.path)
                status, content = response.status, response.content
                if network.failing and re.search(network.failing, self.path):
                    if not network.failure:
                        self.close_connection = True
                        return
                    status, content = network.failure
                self.send_response(status)
                for name in "Content-Type", "Content-Security-Policy":
                    self.send_header(name, response.headers[name] or "")
                self.send_header("Cache-Control", "max-age=3600" if "/explorer/" in self.path else "no-store")
                self.send_header("Content-Length", len(content))
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()


def wait_in_page(page, condition):
    """This is several times cheaper than Playwright's waits, which load a large script into each new page."""
    page.evaluate(f"""async () => {{
        const deadline = Date.now() + 15_000;
        while (!({condition})) {{
            if (Date.now() > deadline) throw new Error("gave up waiting; the status is: " + {STATUS});
            await new Promise((resolve) => setTimeout(resolve, 10));
        }}
    }}""")


def record_answers(page):
    """From now on, `answers` has a promise for each request, which settles when its body has been read."""
    page.evaluate("""() => {
        const real = fetch;
        window.answers = [];
        window.fetch = (...question) => {
            const answer = real(...question).then(async (response) => {
                const body = await response.json();
                return Object.assign(response, { json: async () => body });
            });
            answers.push(answer);
            return answer;
        };
    }""")


def settle(page):
    wait_in_page(page, "document.querySelector('main').ariaBusy === 'false'")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")


def says(page, *wordings):
    """Waits until the status holds one of the wordings."""
    wait_in_page(page, f"{json.dumps(wordings)}.some((words) => {STATUS}.includes(words))")
    settle(page)


def cell(page, name):
    return page.locator(f".cell[data-name={name}]")


def slot(page, colour, shape):
    return page.locator(f"#tray-{colour} [data-shape={shape}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def open_tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def switch_rules(page, rules):
    page.locator("#rules").select_option(rules)
    settle(page)


def put(page, colour, move):
    """Without waiting for the page."""
    pick(slot(page, colour, move[0]))
    cell(page, move[1:]).click()


def pick(piece):
    """A second click would put the piece down."""
    if piece.get_attribute("aria-pressed") != "true":
        piece.click()


def place(page, move):
    pick(page.locator(f".tray.to-move [data-shape={move[0]}]"))
    cell(page, move[1:]).click()
    settle(page)


def parameter(page, name):
    return page.evaluate("name => new URLSearchParams(location.search).get(name)", name)


def moves_of(page):
    return parameter(page, "moves") or ""


def cells_marked(page, kind):
    return sorted(
        page.evaluate(f"[...document.querySelectorAll('.cell.{kind}')].map(cell => cell.dataset.name)")
    )


def board_of(page):
    """The pieces as they are drawn, with ivory in upper case."""
    letters = page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll(".cell")].map(cell => {
            const piece = cell.querySelector("svg:not(.ghost, .hint)");
            const shape = piece?.firstChild.getAttribute("href").at(-1) ?? ".";
            return [cell.dataset.name, piece?.matches(".colour-1") ? shape.toLowerCase() : shape];
        }))"""
    )
    return "/".join("".join(letters[column + row] for column in "abcd") for row in "1234")


def paste(page, text):
    page.fill("#paste", text)
    press(page, "Load")
    is_emptied, has_error = (
        "!document.getElementById('paste').value",
        "document.getElementById('paste-error').textContent",
    )
    wait_in_page(page, f"{is_emptied} || {has_error}")
    settle(page)


def is_in_sight(locator):
    """On the screen, and not beneath anything."""
    return locator.evaluate("""part => {
        const { left, top, width, bottom } = part.getBoundingClientRect();
        const shows = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
        return shows(top + 2) && shows(bottom - 2);
    }""")
