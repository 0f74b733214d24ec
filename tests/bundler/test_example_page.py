import pytest
from playwright.sync_api import expect
from support import ROOT, cases


def opened(browser, folder="", size=(740, 360)):
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.goto((ROOT / "bundle" / folder / "quantik-example.html").as_uri())
    return page


@cases("folder", {"standard": "", "no-repeats": "no-repeats"})
def test_a_whole_game_from_disk_by_keyboard(browser, folder):
    page = opened(browser, folder)
    assert ("either player has it" in page.inner_text("footer")) == bool(folder)
    page.get_by_label("Strength").select_option("perfect")
    page.get_by_text("Computer starts").press("Enter")
    for turn in range(5):
        expect(page.locator("#prompt")).to_contain_text("It played")
        assert page.locator("#hand i").count() == 8 - turn
        assert page.locator("#theirs i").count() == 7 - turn
        move = page.evaluate("Quantik.bestMove(grid, 'white')")
        page.locator("#board button").first.focus()
        for key in (
            str(move["shape"] + 1),
            *["ArrowDown"] * move["row"],
            *["ArrowRight"] * move["column"],
            "Enter",
        ):
            page.keyboard.press(key)
    assert page.inner_text("#headline") == "You win!"
    zones = page.evaluate("Quantik.evaluate(grid, 'black').zones")
    assert page.get_by_label("in the winning zone").count() == len({cell for zone in zones for cell in zone})
    expect(page.get_by_label("last move")).to_be_focused()


def test_the_prompt_follows_the_game(browser):
    page = opened(browser)
    page.get_by_label("cone, 2 left").click()
    assert page.inner_text("#prompt") == "Choose a marked cell."
    page.get_by_label("b2: empty, playable").click()
    expect(page.locator("#prompt")).to_contain_text("It played")
    page.get_by_label("cube, 2 left").click()
    page.get_by_label("b2: white cone").click()
    assert page.inner_text("#prompt").startswith("The cube cannot go on b2.")
    page.get_by_text("You start").click()
    assert (page.inner_text("#prompt"), page.locator("#board i").count()) == ("Pick a piece.", 0)


@pytest.mark.parametrize("size", [(740, 360), (360, 640), (1280, 800)], ids=str)
def test_it_fits(browser, size):
    page = opened(browser, size=size)
    for part in "header", "#board", "#theirs", "#hand", "#engine", "#it-starts":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(568, 320), (640, 360)], ids=str)
def test_a_long_prompt_covers_nothing_when_held_sideways(browser, size):
    page = opened(browser, size=size)
    page.evaluate("draw('The cylinder cannot go on b2. You have no cylinder that can be played.')")
    assert page.locator("#prompt").evaluate("prompt => prompt.scrollHeight <= prompt.clientHeight")
    prompt, below = (page.locator(part).bounding_box() for part in ("#prompt", "#theirs"))
    assert prompt["y"] + prompt["height"] <= below["y"]
