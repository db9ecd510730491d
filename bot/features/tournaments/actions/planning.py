"""Planning a tournament: what its organiser types, in the command and in the form that edits it."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from babel.dates import format_datetime
from discord import app_commands

from bot.engine.rules import MAX_TARGET, MIN_TARGET, STANDARD
from bot.features.tournaments import entries
from bot.features.tournaments.actions.playing import view_of
from bot.features.tournaments.entries import Barred
from bot.features.tournaments.screens.organising import SaveEdit, edit_form
from bot.features.tournaments.screens.tournament import Edit, start_blanks
from bot.features.tournaments.store import Plan, System, Tournament
from bot.features.tournaments.times import LONGEST_TEXT, read_time
from bot.sentences import Sentence
from bot.store import servers
from bot.store.uptime import DAY_SECONDS
from bot.tables.formats import RATED_TARGET
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.screen import note, typed_into
from bot.ui.text import LONGEST_NAME, dotted, escaped, lines, one_line, small
from bot.ui.words import Words

USUAL_START = {System.SWISS: "in 15 minutes", System.DUPLICATE: "now"}
AS_TYPED = "%Y-%m-%d %H:%M"
# Each number's limits, and the one format that it is for.
_NUMBERS = {
    "rounds": (1, entries.MOST_ROUNDS, System.SWISS),
    "target": (MIN_TARGET, MAX_TARGET, System.SWISS),
    "deals": (entries.FEWEST_DEALS, entries.MOST_DEALS, System.DUPLICATE),
    "days": (1, entries.MOST_DAYS, System.DUPLICATE),
    "computers": (0, entries.MOST_COMPUTERS, None),
}


@dataclass(frozen=True, slots=True)
class TournamentOptions:
    """The options of `/fives-admin tournament`."""

    name: str | None
    starts: str | None
    rounds: int | None
    target: int | None
    computers: int
    weekly: bool
    format: System
    deals: int | None
    days: int | None


async def create(ctx: Context, wishes: TournamentOptions) -> None:
    guild_id, duplicate = ctx.moderated(), wishes.format is System.DUPLICATE
    await permissions.require_table_here(ctx.say, ctx.interaction)
    for option in _NUMBERS:
        if (given := getattr(wishes, option)) is not None:
            _number(option, str(given), wishes.format)
    now = await ctx.scheduler.local_now(guild_id)
    at = read_time(wishes.starts or USUAL_START[wishes.format], now)
    rules = (await ctx.database.read(servers.settings, guild_id)).rules
    plan = Plan(
        guild_id,
        ctx.place.channel_id,
        _name(ctx, wishes.name),
        STANDARD if duplicate else replace(rules, target=wishes.target or RATED_TARGET),
        at.timestamp(),
        wishes.rounds,
        wishes.computers,
        _weekly(at) if wishes.weekly else None,
        wishes.format,
        (wishes.deals or entries.USUAL_DEALS) * duplicate,
        (wishes.days or entries.USUAL_DAYS) * duplicate,
        ctx.user_id,
        _own_zone(at, now),
    )
    await ctx.reply.wait()  # The answer takes its place first, so that the post is the newest message.
    await ctx.scheduler.write(entries.create, guild_id, plan)
    await ctx.reply.private(
        ctx.say(
            Sentence("Your tournament opens {time}. Press **Play** on its post to play in it yourself.")
            if duplicate
            else Sentence(
                "Your tournament starts {time}, {when}. Press **Join** on its post to play in it yourself."
            ),
            **start_blanks(plan),
        )
    )


async def readings(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    """How a time is being read, or why it cannot be."""
    if not typed.strip() or ctx.interaction.guild_id is None:
        return []
    try:
        label = reading_of(read_time(typed, await ctx.scheduler.local_now(ctx.guild_id)), ctx.say)
    except Refusal as refusal:
        label = f"⚠ {ctx.app.explain(ctx, refusal).replace('`', '')}"
    return [app_commands.Choice(name=label[:LONGEST_TEXT], value=typed[:LONGEST_TEXT])]


def reading_of(at: datetime, say: Words) -> str:
    """A time in full. A phone may send this in place of what was typed, so it must read the same."""
    suffix = "h" if 10 <= at.hour <= 12 else ""  # "10:30" could be morning or evening.
    return f"{format_datetime(at, 'EEEE d MMMM y HH:mm', locale=say.locale)}{suffix} {at.tzinfo}"


@on(Edit)
async def edit(ctx: Context, control: Edit) -> None:
    now, field = await ctx.scheduler.local_now(ctx.moderated()), await view_of(ctx, control)
    if field.tournament.closed:
        raise Refusal(Barred.OVER)
    plan = field.tournament.plan
    zone = str(entries.local_time(plan, now).tzinfo)
    await ctx.reply.form(edit_form(field, _as_typed(plan, now), zone, _stamp(plan, now)))


@on(SaveEdit)
async def save(ctx: Context, control: SaveEdit) -> None:
    now, field = await ctx.scheduler.local_now(ctx.moderated()), await view_of(ctx, control)
    typed, plan = typed_into(dict(ctx.interaction.data or {})), field.tournament.plan
    try:
        if control.stamp != _stamp(plan, now):
            raise Refusal(Barred.PLAN_CHANGED)
        changes = _changes(ctx, field.tournament, typed, now)
        await ctx.scheduler.write(entries.edit, ctx.guild_id, control.tournament, plan, changes)
    except Refusal as refusal:  # The form has closed, so what was typed into it is given back.
        given = dotted(*(escaped(text, LONGEST_TEXT) for text in typed.values() if text))
        told = lines(
            ctx.app.explain(ctx, refusal),
            small(ctx.say("Nothing was changed. You typed: {typed}", typed=given)),
        )
        await ctx.reply.private(note(told, Edit(control.tournament).button(ctx.say)))
    else:
        await ctx.reply.private(ctx.say("The tournament is changed, and keeps its entrants."))


def _changes(ctx: Context, tournament: Tournament, typed: dict[str, str], now: datetime) -> dict[str, Any]:
    plan, changes = tournament.plan, dict[str, Any]()
    if "name" in typed:
        changes["name"] = _name(ctx, typed["name"])
    if typed.get("starts") and typed["starts"] != _as_typed(plan, now):
        at = read_time(typed["starts"], entries.local_time(plan, now))
        changes["starts_at"] = at.timestamp()
        if not tournament.put_off:  # Moving the rest of an interrupted night leaves the series where it is.
            changes |= {"weekly": plan.weekly and _weekly(at), "zone": _own_zone(at, now)}
    if "rounds" in typed:
        changes["rounds"] = _number("rounds", typed["rounds"], plan.format) if typed["rounds"] else None
    if "target" in typed:
        changes["rules"] = replace(plan.rules, target=_number("target", typed["target"], plan.format))
    if "days" in typed:
        changes["days"] = _number("days", typed["days"], plan.format)
        if (
            tournament.rounds
            and tournament.deals
            and tournament.deals.ends_at + (changes["days"] - plan.days) * DAY_SECONDS <= now.timestamp()
        ):
            raise Refusal("That many days have gone by already. Press **Close now** to end it.")
    return changes


def _name(ctx: Context, typed: str | None) -> str:
    name = one_line(typed or "") or ctx.say_aloud("All Fives tournament")
    if len(name) > LONGEST_NAME:
        raise Refusal(
            "That name has {length} characters, and the most is {most}. Shorten it.",
            length=len(name),
            most=LONGEST_NAME,
        )
    return name


def _number(option: str, typed: str, system: System) -> int:
    least, most, only_for = _NUMBERS[option]
    if only_for not in (None, system):
        raise Refusal("`{option}` is only for `format:{format}`.", option=option, format=only_for)
    if not (typed.isdecimal() and len(typed) <= len(str(most)) + 1 and least <= int(typed) <= most):
        raise Refusal("`{option}` must be from {least} to {most}.", option=option, least=least, most=most)
    return int(typed)


def _weekly(at: datetime) -> str:
    return at.replace(tzinfo=None).isoformat()


def _as_typed(plan: Plan, now: datetime) -> str:
    return datetime.fromtimestamp(plan.starts_at, entries.local_time(plan, now).tzinfo).strftime(AS_TYPED)


def _own_zone(at: datetime, now: datetime) -> str | None:
    """The zone that a time was typed in. None if it is the server's, which is that of `now`."""
    return None if str(at.tzinfo) == str(now.tzinfo) else str(at.tzinfo)


def _stamp(plan: Plan, now: datetime) -> int:
    """A number that changes when the Edit form would be filled in differently."""
    return zlib.crc32(
        repr((plan.name, _as_typed(plan, now), plan.days, plan.rounds, plan.rules.target)).encode()
    )
