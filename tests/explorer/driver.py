"""Driving the explorer as a person does."""

import json
from contextlib import contextmanager

IVORY, ORANGE = 0, 1
STATUS = r"document.getElementById('status').textContent.replace(/\s+/g, ' ')"


@contextmanager
def opponent_thinking(page):
    """The opponent's pause lasts until the block ends, however long a busy machine takes over it."""
    page.evaluate("""() => {
        const later = setTimeout;
        window.isThinking = true;
        window.setTimeout = (action, delay) => {
            if (delay < 100) return later(action, delay);
            const timer = setInterval(() => {
                if (isThinking) return;
                clearInterval(timer);
                action();
            }, 10);
            return timer;
        };
    }""")
    yield
    page.evaluate("isThinking = false")


def wait_in_page(page, condition):
    """This is several times cheaper than Playwright's waits, which load a large script into each new page."""
    page.evaluate(f"""async () => {{
        const deadline = Date.now() + 15_000;
        while (!({condition})) {{
            if (Date.now() > deadline) throw new Error("gave up waiting; the status is: " + {STATUS});
            await new Promise((resolve) => setTimeout(resolve, 10));
        }}
    }}""")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")


def says(page, *wordings):
    """Waits until the status holds one of the wordings."""
    wait_in_page(page, f"{json.dumps(wordings)}.some((words) => {STATUS}.includes(words))")


def cell(page, name):
    return page.locator(f".cell[data-name={name}]")


def slot(page, colour, shape):
    return page.locator(f"#tray-{colour} [data-shape={shape}]")


def click(page, selector, text=None):
    """A real click on the one visible part that matches. The page draws at once, so there is no wait."""
    x, y = page.evaluate(
        """([selector, text]) => {
            const isMeant = (part) => part.checkVisibility() && (text === null || part.innerText === text);
            const [part, other] = [...document.querySelectorAll(selector)].filter(isMeant);
            const isUsable = part && !other && part.ariaDisabled !== "true";
            if (!isUsable) throw new Error(`cannot click ${text ?? selector}`);
            for (const isScrolled of [false, true]) {
                if (isScrolled) part.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = part.getBoundingClientRect();
                const centre = [x + width / 2, y + height / 2];
                if (part.contains(document.elementFromPoint(...centre))) return centre;
            }
            throw new Error(`${text ?? selector} is covered`);
        }""",
        [selector, text],
    )
    page.mouse.click(x, y)


def press(page, name):
    click(page, "button", name)


def open_tab(page, name):
    click(page, "nav a", name)


def switch_rules(page, rules):
    page.locator("#rules").select_option(rules)


def _move(page, tray, move):
    click(page, f"{tray} [data-shape={move[0]}]")
    click(page, f".cell[data-name={move[1:]}]")


def put(page, colour, move):
    _move(page, f"#tray-{colour}", move)


def place(page, move):
    _move(page, ".tray.to-move", move)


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


def is_in_sight(locator):
    """On the screen, and not beneath anything."""
    return locator.evaluate("""part => {
        const { left, top, width, bottom } = part.getBoundingClientRect();
        const shows = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
        return shows(top + 2) && shows(bottom - 2);
    }""")
