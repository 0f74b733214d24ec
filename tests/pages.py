"""Browser pages that the tests share."""

DESKTOP = 1280, 720
"""Playwright opens each window at this size, and Chromium draws it more cheaply than a resized one."""


def skip_pauses(page):
    """For a whole game. The opponent then replies at once, until the page is loaded again."""
    page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (action, delay, ...values) => later(action, Math.min(delay, 10), ...values);
    }""")


class Pages:
    """A new page costs several times as much as a visit, so pages are lent, and emptied when they return."""

    def __init__(self, browser):
        self._browser, self._idle, self._lent = browser, [], []
        self.problems = []
        """Script errors, and breaches of a security policy."""

    def _new_page(self, **options):
        page = self._browser.new_page(**options)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and self.problems.append(line.text))
        return page

    def open(self, url, size=DESKTOP, **options):
        """A page with no history state. One with `options` is not shared."""
        page = self._idle.pop() if self._idle and not options else self._new_page(**options)
        self._lent.append((page, bool(options)))
        if page.viewport_size != {"width": size[0], "height": size[1]}:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(url)
        return page

    def give_back_last(self):
        page, has_options = self._lent.pop()
        if has_options:
            page.close()
            return
        page.emulate_media(media="null")
        # The page stays open until its next visit. So it must write no history.
        page.evaluate("""() => {
            history.replaceState(null, "", "#returned");
            history.replaceState = history.pushState = () => {};
        }""")
        self._idle.append(page)

    def give_back_all(self):
        while self._lent:
            self.give_back_last()
