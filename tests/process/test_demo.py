"""The demo, through the requests that its page makes. `make browser` tries the page itself."""

import asyncio
import inspect
import re
import sys
import uuid
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp
import pytest

from bench.load import ledger
from bench.load.players import FIRST_MOVE_ID
from bench.load.process import until

pytest.importorskip("av", reason="needs the demo extra, which `make demo` installs")

from simcord.components import walk_components

from bot.client import AllFives
from bot.demo import card_room
from bot.demo.simulator import LivePreview, Simulation
from bot.settings import Settings
from tests.support.club import controls

PAUSE = 3


class Page:
    def __init__(self, session):
        self.session, self.state, self.sequence = session, None, 0

    async def ask(self, path, body=None):
        async with self.session.request("GET" if body is None else "POST", path, json=body) as answer:
            assert answer.status == 200
            return await answer.json()

    async def look(self):
        self.state = await self.ask("/api/state")

    async def act(self, kind, **details):
        receipt = await self.ask(
            "/api/action",
            {
                "protocol_version": 3,
                "kind": kind,
                "sequence": self.sequence + 1,
                "request_id": uuid.uuid4().hex,
                "generation": self.state["context"]["generation"],
                "bot_generation": self.state["botGeneration"],
                "published_revision": self.state["publishedRevision"],
                **details,
            },
        )
        self.sequence = receipt["expectedSequence"]
        if kind != "close":
            await self.look()
        return receipt["settlement"]

    async def slash(self, name, **options):
        (entry,) = (e for e in (await self.ask("/api/commands"))["entries"] if e["path"] == ["fives", name])
        named = {"command_id": entry["commandId"], "schema_fingerprint": entry["schemaFingerprint"]}
        assert await self.act("run_command", path=entry["path"], options=options, **named) == "settled"

    def controls(self, start):
        parts = (part for m in self.state["messages"].values() for part in walk_components(m["components"]))
        return [part for part in parts if part.get("custom_id", "").startswith(start)]

    async def tap(self, control):
        key = control["control_key"]
        return await self.act("click", control_key=key, target_id=key.split(":")[1])

    async def go(self, name):
        (place,) = (place for place in self.state["viewers"] if place["name"] == name)
        assert await self.act("viewer", viewer_id=place["id"]) == "settled"
        assert self.state["viewerId"] == place["id"]


@asynccontextmanager
async def opened(url):
    address, capability = url.split("/#")
    async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability}) as session:
        page = Page(session)
        page.state = await page.ask("/api/pages", {})
        session.headers["X-Simcord-Context"] = page.state["context"]["id"]
        yield page


@pytest.fixture
def settings(tmp_path, deal):
    given = {"ALLFIVES_DATABASE": str(tmp_path / "demo.db"), "ALLFIVES_COMPUTER_PAUSE": str(PAUSE)}
    return Settings.from_env(given)


@pytest.fixture
async def preview(settings):
    async with card_room(settings) as preview:
        yield preview
        assert not preview.env.errors


@pytest.fixture
async def page(preview):
    async with opened(preview.url) as page:
        yield page


async def leave_a_computer_to_move(preview, page):
    await page.slash("new", computers="3")
    (live,) = preview.env.bot.app.registry.tables.values()
    await page.slash("hand")
    assert live.move_number == 0
    for _ in ("stand", "lead") if live.turn == 0 else ():
        await page.tap(next(move for move in page.controls("af:move:") if not move.get("disabled")))
    assert live.turn != 0
    return live


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_the_demo_needs_no_token_keeps_its_people_and_ends_from_the_page_or_by_a_signal(process):
    for run in (1, 2):
        await process.spawn("demo", "--no-browser", DISCORD_TOKEN=None)
        await until(lambda run=run: process.output.count("Ctrl-C") == run, "the demo's address")
        async with opened(re.findall(r"http://127\.0\.0\.1:\S+", process.output)[-1]) as page:
            assert page.controls("af:"), "a newcomer has a button to press"
            await page.slash("new", computers="1")
            if run == 1:
                await page.act("close")
        assert await (process.exit_code() if run == 1 else process.stop()) == 0

    games = ledger.query(
        process.database.with_name("demo.db"), "SELECT guild_id, host_id, started FROM games"
    )
    assert games == [(*games[0][:2], 1)] * 2
    assert not re.search("Traceback|WARNING", process.output)
    assert not process.database.exists()


@pytest.mark.parametrize("ours", [Simulation, LivePreview])
def test_simcord_still_has_each_private_method_that_the_demo_replaces_or_calls(ours):
    theirs = ours.__base__
    replaced = {"_schedule_timer", "_page_payload", "_prepare_action", "_action", "_publish"}
    for name in replaced & vars(ours).keys():
        assert [*inspect.signature(getattr(ours, name)).parameters] == [
            *inspect.signature(getattr(theirs, name)).parameters
        ]
    for name in re.findall(r"self\.(_\w+)\(", inspect.getsource(ours)):
        assert hasattr(theirs, name) or name in vars(ours) or name == "_tables_of", name


async def test_the_bot_is_told_once_that_it_has_joined_the_server(settings, monkeypatch):
    async def welcome(bot, guild):
        await guild.text_channels[0].send("Welcome")

    monkeypatch.setattr(AllFives, "on_guild_join", welcome, raising=False)
    async with card_room(settings) as preview:
        assert [message.content for message in preview.channel.history()].count("Welcome") == 1


async def test_the_demo_chooses_its_first_daily_as_it_starts(settings, quick_daily):
    async with card_room(settings, warm_up=True):
        await until(lambda: ledger.query(settings.database, "SELECT 1 FROM deal_sets"), "a spare")


async def test_a_tap_does_not_wait_for_the_computers_and_their_moves_reach_the_page_unasked(preview, page):
    live = await leave_a_computer_to_move(preview, page)
    number, stop = live.move_number, asyncio.Event()
    await preview.env.advance_time(PAUSE - 0.5)
    running = asyncio.create_task(preview.run(stop))
    await until(lambda: live.move_number > number, "a computer's move")
    stop.set()
    await running
    await page.look()
    shown = [part.get("id") for message in page.state["messages"].values() for part in message["components"]]
    assert FIRST_MOVE_ID + live.move_number in shown


async def test_a_tap_and_a_command_count_though_the_page_is_behind_and_the_bot_is_busy(preview, page):
    await leave_a_computer_to_move(preview, page)
    await preview.env.advance_time(PAUSE)
    await preview.refresh()
    await page.slash("stats")
    await preview.refresh()
    assert await page.tap(page.controls("af:open:")[-1]) == "settled"
    async with opened(preview.url) as other:
        taps = (each.tap(each.controls("af:open:")[-1]) for each in (page, other))
        assert await asyncio.gather(*taps) == ["settled"] * 2


async def test_a_tap_never_lands_on_a_button_that_has_taken_the_place_of_its_own(preview, page):
    await page.slash("new")
    lobby = [control for control in page.controls("af:") if "label" in control]
    (options,), behind = page.controls("af:options:"), page.state
    await page.tap(options)
    await page.tap(page.controls("af:computer:")[-1])
    await page.tap(page.controls("af:start:")[-1])
    labels = {control.get("label") for control in page.controls("af:")}
    gone = [control for control in lobby if control["label"] not in labels]
    assert options in gone
    for control in gone:
        page.state = behind
        assert await page.tap(control) == "rejected"


async def test_the_page_follows_its_player_into_a_thread_and_can_come_back(preview, page):
    await page.slash("new", computers="1", thread=True)
    (live,) = preview.env.bot.app.registry.tables.values()
    assert page.state["channelId"] == str(live.table.place.channel_id) != str(preview.channel.id)
    await page.slash("hand")
    assert page.controls("af:move:")
    await page.go("Friend")
    assert page.state["channelId"] == str(preview.channel.id)


async def test_the_page_shows_each_person_their_own_dms(preview, page):
    await page.slash("new")
    await page.go("Friend")
    await page.tap(page.controls("af:join:")[-1])
    await page.go("Player")
    await page.tap(page.controls("af:start:")[-1])
    await preview.env.advance_time(1)
    (live,) = preview.env.bot.app.registry.tables.values()
    mover, waiter = (live.table.seats[seat].name for seat in (live.turn, 1 - live.turn))
    await page.go(f"{waiter}, DM")
    assert all(move.get("disabled") for move in page.controls("af:move:"))
    await page.go(f"{mover}, DM")
    await page.tap(next(move for move in page.controls("af:move:") if not move.get("disabled")))
    assert live.move_number == 1


async def test_a_tournament_starts_while_the_demos_clock_stands_still(settings):
    async with card_room(replace(settings, requests_per_second=50)) as preview:
        player, channel = preview.viewers[0], preview.channel
        await player.slash(channel, "fives-admin tournament", computers=3)
        for label in ("Join", "Start now"):
            await player.click(channel.history()[-1], label=label)
        assert preview.env.bot.app.registry.seats_held(player.id)


@pytest.mark.parametrize(
    ("line", "seats", "threads"),
    [
        ("/fives new computers:1", ["Player", None], 0),
        (" /fives  new thread: True computers:2 ", ["Player", None, None], 1),
        ("/fives new opponent:@Friend", ["Player", "Friend"], 0),
    ],
)
async def test_a_command_typed_out_in_full_is_run_and_not_posted(preview, page, line, seats, threads):
    assert await page.act("send_message", content=line) == "settled"
    (live,) = preview.env.bot.app.registry.tables.values()
    assert [seat.name if seat.user_id else None for seat in live.table.seats] == seats
    assert sum("Player, thread" in place["name"] for place in page.state["viewers"]) == threads
    assert line.strip() not in [message.content for message in preview.channel.history()]


@pytest.mark.parametrize("line", ["/fives new computers:99", "/fives new computer:1", "/fives new 1"])
async def test_a_typed_command_with_a_bad_option_is_refused(preview, page, line):
    before = len(preview.channel.history())
    assert await page.act("send_message", content=line) == "rejected"
    assert len(preview.channel.history()) == before


async def test_any_other_line_is_chat(preview, page):
    assert await page.act("send_message", content="try /fives new") == "settled"
    assert preview.channel.history()[-1].content == "try /fives new"


async def test_a_dm_shows_a_channel_by_name(preview, page):
    await preview.viewers[0].user.send_dm(f"<#{preview.channel.id}>")
    await page.go("Player, DM")
    assert re.findall(r"'label': '(#.*?)'", str(page.state["messages"])) == ["#all-fives"]


async def test_the_room_has_the_ids_under_which_earlier_releases_kept_its_scores(preview):
    ids = [preview.channel.guild.id, preview.channel.id, *(member.id for member in preview.viewers)]
    assert [each - 1456074443980800000 for each in ids] == [4, 7, 9, 10]


async def test_a_restart_brings_back_the_panel_and_a_tournament_with_its_game(settings):
    def count(preview, button):
        messages = preview.env.backend.messages[preview.channel.id].values()
        return sum(any(key.startswith(button) for key in controls(message)) for message in messages)

    async with card_room(settings) as preview:
        player, channel = preview.viewers[0], preview.channel
        await player.slash(channel, "fives-admin club")
        await player.slash(channel, "fives-admin tournament", computers=3)
        for label in ("Join", "Start now"):
            await player.click(channel.history()[-1], label=label)

    for _ in range(2):
        async with card_room(settings) as preview:
            assert (count(preview, "af:leaders"), count(preview, "af:my-game:")) == (1, 1)
            assert preview.env.bot.app.registry.seats_held(player.id)
