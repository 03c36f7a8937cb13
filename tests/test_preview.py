"""The live preview, and the search and the languages that it shares with the review page."""

import http.client
import re
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from commands import run
from kickdoor.desk import drawings
from kickdoor.desk.loopback import serving
from kickdoor.desk.preview import Preview
from kickdoor.desk.watch import Watch

pytestmark = pytest.mark.usefixtures("here")

BOG = """set bog "Bog"
monster king "König’s „Große“ Kröte":
    level: 18
    tags: undead
    treasures: 1
    bad stuff: lose 1 level
monster rat "Rat":
    level: 1
    treasures: 1
    bad stuff: die
item crown "Crown":
    bonus: 3
    gold: 1800
"""
HATS = "".join(f'item hat{n} "Hat {n}":\n    gold: 100\n' for n in range(10))
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'


@contextmanager
def following(*specs):
    preview = Preview(specs)
    (thread := threading.Thread(target=preview.follow)).start()
    try:
        yield preview
    finally:
        preview.stop()
        thread.join()


def page_that(preview, holds):
    page = preview.page(None, 30)
    while not holds(page.html):
        page = preview.page(page.version, 30)
    return page.html


def pictures(html):
    return re.findall(r'src="/(\w+)\.png"', html)


def ids(browser, selector="article:not([hidden])"):
    script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.id)"
    return [id.removeprefix("bog.") for id in browser.execute_script(script, selector)]


def test_the_page_follows_saves_typos_and_a_stop(here, browser):
    (cards := here / "bog.cards").write_text(text := BOG + HATS, "utf-8")
    waiting, ask = WebDriverWait(browser, 30, 0.03, [WebDriverException]), browser.execute_script

    def shows(id, words):
        waiting.until(lambda _: words in browser.find_element(By.ID, id).text)

    def state():
        return ids(browser), ask("return scrollY"), ids(browser, ".changed")

    with following("bog.cards") as preview, serving(preview, 0) as address:
        browser.get(address)
        waiting.until(lambda _: ask("return document.images[0].naturalWidth"))
        browser.find_element(By.ID, "search").send_keys("100 gold")
        Select(browser.find_element(By.ID, "kind")).select_by_value("Item")
        cards.write_text(text := text.replace("Hat 9", "Cap"), "utf-8")
        shows("changes", "Changed: Cap.")
        shown, place, marked = before = state()
        assert (shown, marked) == ([f"hat{n}" for n in range(10)], ["hat9"])
        top = ask("return part('bog.hat9').getBoundingClientRect().top / innerHeight")
        assert place > 0 and 0 < top < 0.5

        cards.write_text(text.replace("undead", "undaed"), "utf-8")
        shows("trouble", "did you mean `undead`?")
        assert state() == before
        assert float(browser.find_element(By.TAG_NAME, "main").value_of_css_property("opacity")) < 1

        cards.write_text(text.replace("level: 18", "level: 17"), "utf-8")
        shows("changes", "hidden by the search or a filter: König")
        assert state() == (shown, place, ["king"])
        assert not ask("return document.querySelector('.stale')")
    shows("stopped", "has stopped")
    browser.get("about:blank")
    browser.get_log("browser")


def test_the_search_and_the_languages_on_a_phone(here, browser):
    (here / "dot.svg").write_text(DOT.format(9))
    text = BOG.replace('"Bog"', '"Bog":\n    markup: yes\n    coin_icon: "dot.svg"')
    (here / "bog.cards").write_text(text + '    flavour: "**Shiny**, for a {coin}."\n', "utf-8")
    run("export", "bog.cards", "--to", "html", "--lang", "en,de,es", "-o", "bog.html")
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)

    def found(query):
        browser.execute_script("part('search').value = arguments[0]; filter()", query)
        return ids(browser)

    def labels():
        every = browser.find_elements(By.CSS_SELECTOR, "article:first-child .language")
        return [each.text for each in every if each.is_displayed()]

    try:
        browser.get((here / "bog.html").as_uri())
        assert browser.execute_script("return document.documentElement.scrollWidth") == 360
        assert labels() == ["English", "Deutsch"]
        bold = browser.find_element(By.CLASS_NAME, "bold")
        assert (bold.text, bold.value_of_css_property("font-weight")) == ("Shiny", "700")
        assert browser.find_element(By.CLASS_NAME, "icon").get_property("naturalWidth") == 9
        searches = {
            "king": ["undead", "level 18", "18", 'konig\'s "grosse"', "konigs", "stufe 18 untot"],
            "rat": ["level 1", "Level: 1 monster"],
            "crown": ["1800 gold", "1,800", "+3", "(crown", "shiny coin"],
        }
        for id, queries in searches.items():
            assert {query: found(query) for query in queries} == {query: [id] for query in queries}
        assert found("nivel") == found("-3") == []
        for language in ("de", "es"):
            browser.find_element(By.CSS_SELECTOR, f"input[value={language}]").click()
        assert (found("nivel 18"), labels()) == (["king"], ["English", "español"])
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_only_what_changed_is_drawn(here, monkeypatch):
    (art := here / "drawn" / "dot.svg").parent.mkdir()
    art.write_text(DOT.format(9))
    text = BOG + '    art: "drawn/dot.svg"\n'
    (cards := here / "bog.cards").write_text(text, "utf-8")
    pressed, press = [], drawings.press

    def counting(faces, *look):
        pressed.extend(face.key for face in faces)
        return press(faces, *look)

    monkeypatch.setattr(drawings, "press", counting)
    with following("bog.cards") as preview:
        first = pictures(page_that(preview, pictures))
        pressed.clear()
        art.write_text(DOT.format(99))
        page_that(preview, lambda html: pictures(html) != first)
        cards.write_text(text.replace("die", f'die\n    flavour: "{"So long. " * 400}"'), "utf-8")
        assert "bog.cards:7 " in page_that(preview, lambda html: "its text does not fit" in html)
        art.unlink()
        assert "bog.cards:12: the art" in page_that(
            preview, lambda html: "Crown is missing" in html
        )
    assert pressed == ["bog.crown", "bog.rat"]


def test_several_sets_and_nothing_else_are_served(here):
    (here / "bog.cards").write_text(BOG, "utf-8")
    (here / "draft.cards").write_text(BOG.replace("1800", "1700"), "utf-8")
    (here / "fen.cards").write_text('set fen "Fen":\n    expands: bog\nitem cap "Cap"\n')
    with following("fen.cards", "bog.cards", "draft.cards") as preview, serving(preview, 0) as at:

        def status(path, host="127.0.0.1"):
            connection = http.client.HTTPConnection(urlsplit(at).netloc)
            connection.request("GET", path, headers={"Host": host})
            return connection.getresponse().status

        html = preview.page(None, 30).html
        assert len(set(re.findall(r'<article id="(.*?)"', html))) == 7
        assert {status(f"/{name}.png") for name in pictures(html)} == {status("/")} == {200}
        assert status("/bog.cards") == status("/../bog.cards") == status("/", "example.org") == 404


def test_only_the_files_of_the_set_are_watched(here):
    run("new", "swamp")
    watch = Watch(["swamp"], [])
    (private := here / "private.txt").write_text("a")
    (link := here / "swamp" / "more.cards").symlink_to(private)
    before = watch.now()
    private.write_text("longer")
    (here / "swamp" / "download.part").write_text("no card is made of this")
    assert watch.now() == before
    link.unlink()
    assert watch.now() != before
