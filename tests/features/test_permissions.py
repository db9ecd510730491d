"""Who may do what: every command and control, against every kind of person who must be refused."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest
from discord import app_commands

from bot.ui.controls import CONTROLS
from tests.support.club import EPHEMERAL, cards_in, controls, moves, text
from tests.support.daily import challenge, play_daily
from tests.support.scenes import game_id, leave, look, step
from tests.support.tournaments import announce, begin

STRANGERS = ("in another server", "in a DM")
UNSEATED = ("bystander", *STRANGERS)
NOT_JOINED = ("invited", *UNSEATED)
NOT_HOST = ("not the host", *NOT_JOINED)
NOT_PLAYING = ("resigned", *UNSEATED)
SHUT_OUT = ("cannot see the channel", "outside the private thread", *STRANGERS)
NOT_MODERATOR = ("bystander", "in a DM")
NOT_MANAGER = ("manages only messages", *NOT_MODERATOR)

# The scene, the command or custom id, its options or chosen values, and who is refused.
GUARDED = [
    ("lobby", "/fives new", {}, ("in a DM",)),
    ("lobby", "/fives join", {}, ("removed", *STRANGERS)),
    ("lobby", "/fives leave", {}, UNSEATED),
    ("lobby", "/fives start", {}, ("removed", *NOT_JOINED)),
    ("lobby", "af:join:{game}", None, ("removed", *STRANGERS)),
    ("lobby", "af:leave:{game}", None, UNSEATED),
    ("lobby", "af:start:{game}", None, ("removed", *NOT_JOINED)),
    ("lobby", "af:computer:{game}", None, NOT_JOINED),
    ("lobby", "af:level:{game}", ["hard"], NOT_JOINED),
    ("lobby", "af:length:{game}", ["31"], NOT_HOST),
    ("lobby", "af:term:{game}:casual:1", None, NOT_HOST),
    ("lobby", "af:options:{game}", None, ("in another server",)),
    ("lobby", "af:house-rules:{game}", ["peg"], NOT_HOST),
    ("lobby", "af:cancel:{game}", None, NOT_HOST),
    ("lobby", "af:remove:{game}", ["{invited}"], NOT_HOST),
    ("full lobby", "af:partner:{game}", ["computer"], NOT_JOINED),
    ("ready lobby", "/fives start", {}, UNSEATED),
    ("ready lobby", "af:start:{game}", None, UNSEATED),
    *(("game", f"/fives {name}", {}, NOT_PLAYING) for name in ("stand", "beg", "give", "run")),
    *(("game", f"/fives {name}", {}, NOT_PLAYING) for name in ("hand", "hint", "resign")),
    ("game", "/fives play", {"card": "10h"}, NOT_PLAYING),
    ("game", "/fives table", {}, STRANGERS),
    ("game", "af:move:{game}:{move}:stand", None, ("not to move", *NOT_PLAYING)),
    ("game", "af:finish:{game}:{move}", None, ("not to move", *NOT_PLAYING)),
    ("game", "af:there:{game}:{move}-stand", None, ("not to move", *NOT_PLAYING)),
    ("game", "af:discard:{game}:{move}", ["TH"], ("not to move", *NOT_PLAYING)),
    *(("game", f"af:{name}:{{game}}", None, NOT_PLAYING) for name in ("open", "hint", "quit", "back")),
    *(
        ("game", f"af:{name}:{{game}}", None, NOT_PLAYING)
        for name in ("pause", "resume", "claim", "more", "more-pause")
    ),
    ("game", "af:remark:{game}:ouch", None, NOT_PLAYING),
    *(("game", f"af:{name}:{{game}}", None, UNSEATED) for name in ("resign", "abort", "refresh")),
    ("game", "af:rules:{game}", None, ("in another server",)),
    *(("game", f"af:{name}:{{game}}", None, ("not to move",)) for name in ("record", "replay", "verify")),
    ("game", "/fives-admin end", {}, ("not to move", "in another server", *NOT_MODERATOR)),
    ("finished", "/fives record", {"game": 1}, SHUT_OUT),
    *(("finished", f"af:{name}:{{game}}", None, SHUT_OUT) for name in ("record", "replay", "verify")),
    ("finished", "af:replays", ["{game}"], SHUT_OUT),
    ("finished", "af:wind:{game}:2", None, SHUT_OUT),
    ("finished", "af:review:{game}", None, ("bystander", *SHUT_OUT)),
    *(
        ("finished", f"af:{control}", None, ("bystander", *SHUT_OUT))
        for control in (
            *("rematch:{game}", "next-level:{game}", "lively:{game}", "to-review:game:{game}"),
            *("try-again:game:{game}:0", "try:game:{game}:0:beg", "see-move:game:{game}:0"),
        )
    ),
    ("finished", "/fives-admin void", {"game": 1}, ("in another server", *NOT_MANAGER)),
    ("finished", "af:void:{game}", None, ("in another server", *NOT_MANAGER)),
    *(("server", f"/fives-admin {name}", {}, NOT_MANAGER) for name in ("settings", "season")),
    *(("server", f"/fives-admin {name}", {}, NOT_MANAGER) for name in ("club", "tournament")),
    *(("server", f"af:{name}", None, NOT_MANAGER) for name in ("club", "set-club:monthly:1", "daily-stop")),
    *(("server", f"af:{name}", None, ("in a DM",)) for name in ("find:live", "leaders", "champions")),
    ("server", "/fives find", {}, ("in a DM",)),
    ("match", "af:accept:2", None, STRANGERS),
    ("match", "af:ready:1", None, UNSEATED),
    ("match", "af:stop-waiting:2", None, UNSEATED),
    ("tournament", "/fives tournament", {}, STRANGERS),
    ("tournament", "af:tournament", None, STRANGERS),
    ("tournament", "af:withdraw:1", None, UNSEATED),
    *(
        ("tournament", f"af:{name}:1", None, STRANGERS)
        for name in ("enter", "my-game", "standings", "play-deals", "open-tournament")
    ),
    ("tournament", "af:stay:1:1", None, UNSEATED),
    *(
        ("tournament", f"af:{name}", values, ("in another server", *NOT_MANAGER))
        for name, values in (
            *((name, None) for name in ("start-now:2", "call-off:2", "call-off-confirmed:1", "manage:1")),
            *(
                (name, None)
                for name in ("rule-result:1:1:draw:0", "remove-entrant:1:1:0", "start-confirmed:2")
            ),
            *((name, None) for name in ("close-now:1", "close-confirmed:1", "edit:2", "edit-form:2:0")),
            *((name, ["1"]) for name in ("choose-game:1", "choose-entrant:1")),
            ("cancel-series-confirmed:1", None),
        )
    ),
    ("server", "af:podium-by", ["rating"], NOT_MANAGER),
    ("server", "af:exclude:1:1", None, NOT_MANAGER),
    ("server", "/fives-admin exclude", {"player": "ann"}, NOT_MANAGER),
    ("server", "af:club-role", None, ("bystander", "in a DM")),
    ("daily", "af:duplicate-deal:1", ["1"], UNSEATED),
    ("server", "af:season:1", None, NOT_MANAGER),
    ("server", "af:set-rules", ["peg"], NOT_MANAGER),
    ("server", "af:set-target", ["21"], NOT_MANAGER),
    ("server", "af:set-language", ["en"], NOT_MANAGER),
    ("server", "af:set-clock:slow", None, NOT_MANAGER),
    ("server", "af:set-preset:hoyle", None, NOT_MANAGER),
    ("server", "/fives leaderboard", {}, ("in a DM",)),
    ("server", "af:stats:1:0", None, ("in a DM",)),
    *(("server", f"af:{name}", None, ("in a DM",)) for name in ("friend", "partners")),
    *(("server", f"af:{name}", None, NOT_MANAGER) for name in ("set-up", "set-up-form", "try-click")),
    ("server", "af:set-lively:1", None, NOT_MANAGER),
    *(
        ("daily", f"af:daily-{name}:1", None, UNSEATED)
        for name in ("next", "review", "share", "open", "more")
    ),
    ("daily", "af:daily-board-of:1", None, ("in a DM",)),
    ("daily", "af:challenge-withdraw:2", None, UNSEATED),
    ("game", "af:end:{game}", None, ("not to move", "in another server", *NOT_MODERATOR)),
    ("daily", "af:daily-finish:1:0", None, UNSEATED),
    ("daily", "af:daily-move:1:0:stand", None, UNSEATED),
    *(("daily", what, None, UNSEATED) for what in ("af:daily-deals:1", "af:daily-deal:1:1")),
    ("daily", "af:daily-lines:1:1", None, UNSEATED),
    ("daily", "af:daily-days", ["1"], UNSEATED),
    ("daily", "af:daily-board:today", None, ("in a DM",)),
    ("daily", "af:challenge", None, ("in a DM",)),
    ("daily", "af:challenge-whom", ["1"], UNSEATED),
    ("daily", "af:challenge-play:2", None, UNSEATED),
    ("daily", "af:challenge-decline:2", None, ("challenger", *UNSEATED)),
]
# These show what anyone there may see, or change only what is the caller's own.
OPEN_TO_EVERYONE = {
    *("/fives rules", "/fives preferences", "/fives privacy", "/fives games"),
    *("/fives stats", "/fives history", "history"),
    *("practice", "preferences", "notices", "language", "gap"),
    *("learn", "lesson", "teach", "dismiss", "prefer", "export", "erase", "erase-confirmed"),
    *("/fives daily", "daily", "daily-today", "daily-rules", "daily-remind"),
    "ranking",
}


async def test_every_command_and_control_is_either_guarded_or_open(club):
    commands = (c for c in club.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    found = {f"/{command.qualified_name}" for command in commands} | set(CONTROLS)
    guarded = {what if what.startswith("/") else what.split(":")[1] for _, what, _, _ in GUARDED}
    assert {"/fives new", "join"} <= found
    assert not found - guarded - OPEN_TO_EVERYONE
    assert not guarded & OPEN_TO_EVERYONE


async def lobby(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    for member in (club.cat, club.mod):
        await club.click(member, club.table(), "Join")
    await club.click(club.ann, club.table(), "af:remove:1", [str(club.mod.id)])
    people = {"invited": club.bob, "not the host": club.cat, "removed": club.mod}
    return {kind: (member, club.channel) for kind, member in people.items()}, {"invited": club.bob.id}


async def full_lobby(club):
    await club.slash(club.ann, "new", opponent=club.bob, computers=2)
    return {"invited": (club.bob, club.channel)}, {}


async def ready_lobby(club):
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    return {}, {}


async def game(club):
    players = [club.ann, club.bob, club.cat]
    await club.start(*players)
    stand = moves(club.hand(club.to_move()))["stand"]
    resigned, waiting = (player for player in players if player is not club.to_move())
    await leave(club, resigned, "Abort")
    people = {"resigned": (resigned, club.channel), "not to move": (waiting, club.channel)}
    return people, {"move": stand.split(":")[3]}


async def finished(club):
    """In a private thread that the bystander is in, of a channel that Cat cannot see."""
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    parent, outsider = club.guild.create_text_channel("secret", overwrites=hidden), club.member("Eve")
    club.backend.create_thread(parent.id, "ours", club.ann.id, type=discord.ChannelType.private_thread.value)
    (thread,) = parent.threads
    for user in (club.bob, club.dan, club.env.bot.user):
        club.backend.add_thread_member(thread.id, user.id)
    await club.start(channel=thread)
    for _ in range(3):
        await step(club, thread)
    await leave(club, club.ann, channel=thread)
    return {
        "bystander": (club.dan, thread),
        "cannot see the channel": (club.cat, club.channel),
        "outside the private thread": (outsider, parent),
    }, {}


async def daily(club):
    await challenge(club, club.ann, club.bob, await play_daily(club, club.ann))
    return {"challenger": (club.ann, club.channel)}, {}


async def match(club):
    await club.slash(club.ann, "find")
    await club.wait(121)
    await club.slash(club.bob, "find")
    await club.slash(club.cat, "find")
    return {}, {}


async def tournament(club):
    await begin(club, club.ann, club.bob, club.cat)
    await announce(club, club.ann, computers=2)
    return {}, {}


async def server(club):
    return {}, {}


def people_anywhere(club):
    """The one in another server, and in a DM, has every permission in that other server."""
    elsewhere = club.env.create_guild("Elsewhere")
    owners = elsewhere.create_role("Owners", permissions=discord.Permissions(administrator=True))
    stranger = elsewhere.add_member(club.env.create_user("Zed"), roles=[owners])
    tidiers = club.guild.create_role("Tidiers", permissions=discord.Permissions(manage_messages=True))
    return {
        "bystander": (club.dan, club.channel),
        "manages only messages": (club.member("Tim", roles=[tidiers]), club.channel),
        "in another server": (stranger, elsewhere.create_text_channel("cards")),
        "in a DM": (stranger, None),
    }


def stored(club):
    with closing(sqlite3.connect(club.settings.database)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for (table,) in tables}


def is_refusal(message):
    """Private words, with nothing of a game in them and nothing to press."""
    shown = controls(message) or message.attachments or cards_in(message)
    return message.flags & EPHEMERAL and not shown and not re.search("[0-9a-f]{64}|^#", text(message))


class Visitor:
    def __init__(self, club, member, place):
        self.club, self.member, self.place, self.page = club, member, place, None

    async def command(self, name, **options):
        if "player" in options:
            options["player"] = getattr(self.club, options["player"])
        if self.place:
            return await self.club.slash(self.member, name, self.place, **options)
        return await self.member.user.slash(name, **options)

    async def ask(self, what, given=None):
        """Gives the answer, or None if Discord does not offer the command there."""
        club = self.club
        if what.startswith("/"):
            if not self.place and not any(what[1:] in name for name in self.member.user.available_commands()):
                return None
            return club.answer(await self.command(what[1:], **given))
        if self.page is None:  # A control is pressed on a page that anyone can open anywhere.
            rules = club.answer(await self.command("fives rules"))
            self.page = club.answer(await club.click(self.member, rules, "af:learn"))
        return club.answer(await club.click(self.member, self.page, what, given))


@pytest.mark.parametrize("scene", dict.fromkeys(row[0] for row in GUARDED))
async def test_each_is_refused_privately_and_nothing_changes(club, quick_daily, scene):
    people, blanks = await globals()[scene.replace(" ", "_")](club)
    visitors = {kind: Visitor(club, *who) for kind, who in (people_anywhere(club) | people).items()}
    await club.settle()
    blanks["game"] = game_id(club)
    unknown = text(await visitors["bystander"].ask("af:no-such-control"))
    before = stored(club)
    for _, what, given, refused in (row for row in GUARDED if row[0] == scene):
        given = [value.format(**blanks) for value in given] if isinstance(given, list) else given
        for kind in refused:
            if answer := await visitors[kind].ask(what.format(**blanks), given):
                case = f"{what}, {kind}: {text(answer)}"
                assert is_refusal(answer), case
                assert stored(club) == before, case
                # Else a mistyped id would pass. A table's own controls are unknown away from it.
                assert text(answer) != unknown or (kind in SHUT_OUT and scene != "server"), case


async def test_the_same_requests_are_granted_to_those_who_may_make_them(club):
    people, _ = await finished(club)
    for who in (people["bystander"], (club.ann, club.channel), (club.bob, None)):
        for what in ("af:record:1", "af:verify:1", "af:wind:1:2"):
            assert not is_refusal(await Visitor(club, *who).ask(what)), what
    assert not is_refusal(await look(club, club.mod, "fives-admin void", game=1))
    await Visitor(club, club.dan, club.channel).ask("af:practice")
    assert club.live()
