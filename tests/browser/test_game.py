"""Plays the demo in Chromium, at the width of a phone. `make browser` runs this, and `make test` does not."""

import asyncio
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bench.load import ledger
from bench.load.process import PATIENCE, BotProcess, until
from bench.standin import Conditions, StandIn

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
MOVE = re.compile(r"^\W*(Stand|Beg|Give|Run|(10|[2-9JQKA])\s*[♠♥♦♣])")
CARD = re.compile("[♠♥♦♣]")
MOST_TAPS = 400


@pytest.fixture
async def demo(tmp_path):
    async with StandIn(Conditions()) as stand_in:
        process = BotProcess(stand_in, tmp_path)
        try:
            await process.spawn("demo", "--no-browser", DISCORD_TOKEN=None, ALLFIVES_COMPUTER_PAUSE="0.3")
            await until(lambda: "Ctrl-C" in process.output, "the demo's address")
            yield process
        finally:
            await process.kill()


@pytest.fixture
async def page(demo):
    """With no Chromium on the PATH, this uses the one from `playwright install chromium`."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=found, args=QUIET)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        page.set_default_timeout(PATIENCE * 1000)
        await page.goto(re.search(r"http://127\.0\.0\.1:\S+", demo.output)[0])
        await ready(page)
        yield page
        await browser.close()


async def ready(page):
    await page.wait_for_function("() => window.simcordPreview?.ready")


def buttons(page, label):
    return page.locator("button.component-button:enabled").filter(has_text=label)


async def tap(page, button):
    await button.click()
    await ready(page)
    assert await page.evaluate("() => simcordPreview.lastAction.settlement") == "settled"


async def slash(page, name, **options):
    await page.locator("#channel-composer-input").fill(f"/{name}")
    await page.get_by_role("option").filter(has_text=name).first.click()
    for option, value in options.items():
        await page.locator(".command-ghost").click()
        await page.get_by_role("option").filter(has_text=re.compile(f"^{option}")).click()
        await page.locator(f'input[data-option="{option}"]').fill(str(value))
    await tap(page, page.locator("#send-message"))


async def type_line(page, line):
    box = page.locator("#channel-composer-input")
    await box.press_sequentially(line)
    await box.press("Enter")
    await expect(box).to_have_value("")
    await ready(page)


async def test_the_line_that_the_terminal_gives_starts_a_game(demo, page):
    await type_line(page, re.search(r"(/fives new \S+) starts", demo.output)[1])
    await expect(buttons(page, "My hand").first).to_be_visible()


async def test_a_picture_that_has_yet_to_arrive_shows_nothing_broken_and_moves_no_card(page):
    async def hold(route):
        await released.wait()
        await route.continue_()

    async def height():
        """From the first card to the foot of its message, where a chat is anchored."""
        gap = "e => e.closest('article').getBoundingClientRect().bottom - e.getBoundingClientRect().top"
        return await page.locator("button.component-button").filter(has_text=CARD).first.evaluate(gap)

    released, missing = asyncio.Event(), page.locator(".gallery-image:not([src])")
    await page.route("**/api/assets/*", hold)
    await page.locator("#channel-composer-input").fill("/fives new computers:1")
    await page.keyboard.press("Enter")
    await missing.first.wait_for(state="attached")
    await expect(missing.first).to_be_hidden()
    waiting = await height()

    released.set()
    await missing.first.wait_for(state="detached")
    await ready(page)
    assert await height() == waiting


async def test_a_game_of_four_seats_is_played_to_its_end_and_the_page_then_ends_the_demo(demo, page):
    await slash(page, "fives new", computers=3, target=31)
    if await buttons(page, "My hand").count():
        await tap(page, buttons(page, "My hand").last)
    move, rematch = buttons(page, MOVE), buttons(page, "Rematch")
    for _ in range(MOST_TAPS):
        await move.or_(rematch).first.wait_for()
        if await rematch.count():
            break
        await tap(page, move.last)

    await expect(rematch.first).to_be_visible()
    database = demo.database.with_name("demo.db")
    assert ledger.query(database, "SELECT count(*) FROM results") == [(1,)]
    await page.locator(".session-menu summary").click()
    await page.get_by_role("button", name="End preview session").click()
    assert await demo.exit_code() == 0
    assert "Traceback" not in demo.output
