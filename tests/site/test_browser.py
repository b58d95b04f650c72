"""The tiny run's site in a real browser, opened from its files."""

import shutil
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from runs import ODD_NAME

from oddtrick import api
from oddtrick.pipeline.preview import Preview

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium or Chrome on PATH")
PHONE, LAPTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}

# The page, what is typed into which fields, and what the answer must then say.
TOOLS = [
    ("opening", {"hand": "♠kq10xx ♥ax ♦jxx ♣Qxx", "seat": "third"}, "12+ points, ♠ longest"),
    ("opening", {"hand": "AKQ5 / J42 / 1098 / 763"}, "10 high-card points, shape 4-3-3-3"),
    ("opening", {"hand": "AKQ5432♠ void♥ T98♦ 763♣"}, "9 high-card points, shape 7-0-3-3"),
    ("opening", {"hand": "AKQ52, J4, T98, 76"}, "That is 12 cards"),
    ("opening", {"hand": "AKQ52 - T98T 7632"}, "The ♦10 comes twice"),
    ("score", {"result": "4♥x -2"}, "4♥x with 8 tricks: down 2"),
    ("opening", {"hand": "spades 2 hearts 32 diamonds 32 clubs AKQJT987"}, "how long the long suit is"),
    ("opening", {"hand": "AKQJ.AKQ.AKQ.AKQ"}, "cannot see how strong this hand is"),
    ("score", {"result": "4S two off"}, "4♠ with 8 tricks: down 2"),
    ("score", {"result": "3NT making 4"}, "3NT with 10 tricks"),
    ("score", {"result": "3NT 4"}, "If you meant 10 tricks"),
    ("score", {"result": "3n 10"}, "3NT with 10 tricks: made with 1 over"),
    ("one-card-bid", {"card": "8s"}, "wins 30.3% of the time after these bids"),
    ("one-card-bid", {"card": "4s"}, "♠4 cannot be both your card and the turned card"),
    ("score", {"result": "7S+1"}, "not a result of 7S"),
    ("suits", {"holding": "♠k x opposite ♠32"}, "Kx opposite 32: 1 trick, 50.00% of the time"),
    ("suits", {"holding": "K8/xx"}, "K8 opposite xx: 1 trick, 50.00% of the time"),
]


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER).new_page(offline=True)


@pytest.fixture
def visit(tab, tiny):
    """Opens a page offline. A script's error or a file that does not load fails the test."""
    problems = []

    def open_page(name, size=PHONE):
        tab.goto("about:blank")
        tab.set_viewport_size(size)
        tab.goto((tiny.out / "site" / f"{name}.html").as_uri())
        return tab

    def note(problem):
        # Leaving a page cancels whatever it was still loading.
        if getattr(problem, "failure", None) != "net::ERR_ABORTED":
            problems.append(problem)

    for event in ("pageerror", "requestfailed"):
        tab.on(event, note)
    yield open_page
    for event in ("pageerror", "requestfailed"):
        tab.remove_listener(event, note)
    assert problems == []


def list_pages(tiny):
    return sorted(file.stem for file in (tiny.out / "site").glob("*.html"))


def scrolls_sideways(tab):
    return tab.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def test_no_page_scrolls_sideways_on_a_phone_even_with_every_fold_open(tiny, visit):
    for name in list_pages(tiny):
        tab = visit(name)
        tab.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
        assert not scrolls_sideways(tab), name


def test_every_page_is_in_the_menu_and_every_link_has_its_target(tiny, visit):
    anchors, links = {}, set()
    for name in list_pages(tiny):
        tab = visit(name, LAPTOP)
        anchors[name] = tab.evaluate("[...document.querySelectorAll('[id]')].map((it) => it.id)")
        assert len(set(anchors[name])) == len(anchors[name]), name
        links |= set(tab.evaluate("[...document.links].map((link) => link.href)"))
        assert tab.locator(".masthead a:visible").count() == len(list_pages(tiny))
    for link in filter(lambda link: link.scheme == "file", map(urlsplit, links)):
        target = tiny.out / "site" / unquote(link.path).rpartition("/site/")[2]
        assert target.is_file(), link
        assert not link.fragment or "=" in link.fragment or link.fragment in anchors[target.stem], link


def test_a_phone_gets_the_menu_and_the_contents_folded_and_a_link_opens_its_fold(visit):
    tab = visit("auction")
    for fold in ("Menu", "On this page"):
        before = tab.locator("nav a:visible").count()
        tab.get_by_text(fold, exact=True).press("Enter")
        assert tab.locator("nav a:visible").count() > before + 3
    tab.locator("a.square").first.click()
    expect(tab.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["index", "auction", "equilibrium", "odds", "one-card", "oh-hell"])
def test_the_first_screen_has_a_figure_and_no_table_in_the_main_flow_is_large(visit, name):
    tab = visit(name, LAPTOP)
    expect(tab.locator("main img").first).to_be_in_viewport(ratio=0.5)
    for table in tab.locator("main table:visible").all():
        assert table.locator("tbody tr").count() <= 13
        assert table.locator("tbody tr").first.locator("td, th").count() <= 7


def test_each_card_has_a_picture_and_a_short_finding(visit):
    cards = visit("index").locator(".cards:not(.tools) .card").all()
    assert len(cards) >= 4
    for card in cards:
        assert card.locator("img").count() == 1
        assert 5 <= len(card.locator("p").first.inner_text().replace(ODD_NAME, "name").split()) <= 30


@pytest.mark.parametrize(("name", "typed", "answer"), TOOLS)
def test_a_tool_answers_what_is_typed_and_its_address_keeps_it(visit, name, typed, answer):
    tab = visit(name)
    for field, text in typed.items():
        control = tab.locator(f"form.tool [name={field}]")
        if control.evaluate("(it) => it.tagName") == "SELECT":
            control.select_option(text)
        else:
            control.press("ControlOrMeta+a")
            control.press("Delete")
            control.press_sequentially(text)
    expect(tab.locator("#answer")).to_contain_text(answer)
    assert not scrolls_sideways(tab)
    shown, address = tab.locator("#answer").inner_text(), tab.url
    tab.goto("about:blank")
    tab.goto(address)
    assert tab.locator("#answer").inner_text() == shown


@pytest.mark.parametrize(("contract", "result"), [("3H", "11"), ("6Sxx", "="), ("1NTx", "-4"), ("2D", "+3")])
def test_the_calculator_agrees_with_the_command(tiny, visit, contract, result):
    tab = visit("score")
    tab.locator("[name=result]").fill(f"{contract} {result}")
    shown = {
        row.locator("strong").inner_text(): tuple(
            float(cell.replace(",", "").replace("−", "-"))
            for cell in row.locator(".number").all_inner_texts()
        )
        for row in tab.locator("#answer > div tbody tr").all()
    }
    assert shown == api.score_contract(contract, result, config=tiny.folder / "config.yaml")


def test_a_watched_page_shows_an_error_and_then_reloads_itself(tab, tmp_path):
    page = tmp_path / "index.html"
    page.write_text("<body><h1>Old</h1></body>")
    with Preview(tmp_path) as preview, tab.context.browser.new_page() as watched:
        watched.goto(preview.address)
        preview.show("error", "<b>line 3</b>")
        expect(watched.get_by_text("<b>line 3</b>")).to_be_visible()
        expect(watched.locator("h1")).to_have_text("Old")
        page.write_text("<body><h1>New</h1></body>")
        preview.reload()
        expect(watched.locator("h1")).to_have_text("New")
        expect(watched.get_by_text("line 3")).to_have_count(0)
        preview.shutdown()
