"""Planning a tournament: what its organiser types, in the command and in the form that edits it."""

import zlib
from dataclasses import replace
from datetime import datetime
from typing import Any

from babel.dates import format_datetime
from discord import app_commands

from bot.engine.rules import MAX_TARGET, MIN_TARGET, STANDARD
from bot.features.tournaments import entries
from bot.features.tournaments.actions.playing import moderators_view
from bot.features.tournaments.screens.organising import SaveEdit, edit_form
from bot.features.tournaments.screens.tournament import Edit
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
from bot.ui.text import LONGEST_NAME, dotted, escaped, lines, moment, one_line, small
from bot.ui.words import Words

# The numeric options that only one format takes, each as (format, minimum, maximum).
_NUMBERS = {
    "rounds": (System.SWISS, 1, entries.MOST_ROUNDS),
    "target": (System.SWISS, MIN_TARGET, MAX_TARGET),
    "deals": (System.DUPLICATE, entries.FEWEST_DEALS, entries.MOST_DEALS),
    "days": (System.DUPLICATE, 1, entries.MOST_DAYS),
}


async def create(
    ctx: Context, name: str | None, starts: str | None, weekly: bool, system: System, **options: Any
) -> None:
    """Hold a tournament. Each of `options` but `target` is stored in the `Plan` field of the same name."""
    guild_id, duplicate = ctx.moderated(), system is System.DUPLICATE
    await permissions.require_table_here(ctx.say, ctx.interaction)
    given = {option: value for option, value in options.items() if value is not None}
    for option in sorted(given.keys() & _NUMBERS.keys()):
        _number(option, str(given[option]), system)
    now = await ctx.scheduler.local_now(guild_id)
    at = read_time(starts or ("now" if duplicate else "in 15 minutes"), now)
    rules = (await ctx.database.read(servers.settings, guild_id)).rules
    rules = STANDARD if duplicate else replace(rules, target=given.pop("target", RATED_TARGET))
    usual: dict[str, Any] = {"deals": entries.USUAL_DEALS, "days": entries.USUAL_DAYS} if duplicate else {}
    plan = Plan(guild_id, ctx.place.channel_id, _name(ctx, name), rules, at.timestamp(), format=system)
    plan = plan._replace(organiser_id=ctx.user_id, **_schedule(at, now, weekly), **usual | given)
    await ctx.reply.wait()  # Defer the reply first, so that the post is the newest message.
    await ctx.scheduler.write(entries.create, guild_id, plan)
    told = (
        Sentence("Your tournament opens {time}. Press **Play** on its post to play in it yourself.")
        if duplicate
        else Sentence(
            "Your tournament starts {time}, {when}. Press **Join** on its post to play in it yourself."
        )
    )
    await ctx.reply.private(ctx.say(told, time=moment(plan.starts_at, "F"), when=moment(plan.starts_at)))


async def readings(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    """The one suggestion for `starts`: how the time is being read, or why it cannot be."""
    if not typed.strip() or ctx.interaction.guild_id is None:
        return []
    try:
        label = reading_of(read_time(typed, await ctx.scheduler.local_now(ctx.guild_id)), ctx.say)
    except Refusal as refusal:
        label = f"⚠ {ctx.app.explain(ctx, refusal).replace('`', '')}"
    return [app_commands.Choice(name=label[:LONGEST_TEXT], value=typed[:LONGEST_TEXT])]


def reading_of(at: datetime, say: Words) -> str:
    """Format a time in full. A phone may submit this label as the value, so it must parse the same."""
    suffix = "h" if 10 <= at.hour <= 12 else ""  # "10:30" could be morning or evening.
    return f"{format_datetime(at, 'EEEE d MMMM y HH:mm', locale=say.locale)}{suffix} {at.tzinfo}"


@on(Edit)
async def edit(ctx: Context, control: Edit) -> None:
    view, now = await moderators_view(ctx, control), await ctx.scheduler.local_now(ctx.guild_id)
    if view.tournament.closed:
        raise Refusal(entries.OVER)
    plan = view.tournament.plan
    zone = str(entries.zone_of(plan, now))
    await ctx.reply.form(edit_form(view, _as_typed(plan, now), zone, _stamp(plan, now)))


@on(SaveEdit)
async def save(ctx: Context, control: SaveEdit) -> None:
    view, now = await moderators_view(ctx, control), await ctx.scheduler.local_now(ctx.guild_id)
    typed, plan = typed_into(dict(ctx.interaction.data or {})), view.tournament.plan
    try:
        if control.stamp != _stamp(plan, now):
            raise Refusal(entries.PLAN_CHANGED)
        changes = _changes(ctx, view.tournament, typed, now)
        await ctx.scheduler.write(entries.edit, ctx.guild_id, control.tournament, plan, changes)
    except Refusal as refusal:  # The form has closed, so what was typed into it is given back.
        given = dotted(*(escaped(text, LONGEST_TEXT) for text in typed.values() if text))
        kept = small(ctx.say("Nothing was changed. You typed: {typed}", typed=given))
        await ctx.reply.private(note(lines(ctx.app.explain(ctx, refusal), kept), *view.buttons(Edit)))
    else:
        await ctx.reply.private(ctx.say("The tournament is changed, and keeps its entrants."))


def _changes(ctx: Context, tournament: Tournament, typed: dict[str, str], now: datetime) -> dict[str, Any]:
    """The fields of the plan that the Edit form sets."""
    plan, changes = tournament.plan, dict[str, Any]()
    if "name" in typed:
        changes["name"] = _name(ctx, typed["name"])
    if typed.get("starts") and typed["starts"] != _as_typed(plan, now):
        at = read_time(typed["starts"], now.astimezone(entries.zone_of(plan, now)))
        changes["starts_at"] = at.timestamp()
        if not tournament.put_off:  # Rescheduling after an outage does not move the weekly series.
            changes |= _schedule(at, now, bool(plan.weekly))
    if "rounds" in typed:
        changes["rounds"] = _number("rounds", typed["rounds"], plan.format) if typed["rounds"] else None
    if "target" in typed:
        changes["rules"] = replace(plan.rules, target=_number("target", typed["target"], plan.format))
    if "days" in typed:
        changes["days"] = _number("days", typed["days"], plan.format)
        deals, later = tournament.opened_deals, (changes["days"] - plan.days) * DAY_SECONDS
        if deals and deals.ends_at + later <= now.timestamp():
            raise Refusal("That many days have gone by already. Press **Close now** to end it.")
    return changes


def _name(ctx: Context, typed: str | None) -> str:
    name = one_line(typed or "") or ctx.say_aloud("All Fives tournament")
    if len(name) > LONGEST_NAME:
        too_long = Sentence("That name has {length} characters, and the most is {most}. Shorten it.")
        raise Refusal(too_long, length=len(name), most=LONGEST_NAME)
    return name


def _number(option: str, typed: str, system: System) -> int:
    only_for, least, most = _NUMBERS[option]
    if only_for is not system:
        raise Refusal("`{option}` is only for `format:{format}`.", option=option, format=only_for)
    if not (typed.isdecimal() and len(typed) <= len(str(most)) + 1 and least <= int(typed) <= most):
        raise Refusal("`{option}` must be from {least} to {most}.", option=option, least=least, most=most)
    return int(typed)


def _schedule(at: datetime, now: datetime, weekly: bool) -> dict[str, Any]:
    """The fields of a plan that say when it repeats. Its zone is stored only if it is not the server's."""
    zone = None if str(at.tzinfo) == str(now.tzinfo) else str(at.tzinfo)
    return {"weekly": entries.wall_clock(at) if weekly else None, "zone": zone}


def _as_typed(plan: Plan, now: datetime) -> str:
    return f"{datetime.fromtimestamp(plan.starts_at, entries.zone_of(plan, now)):%Y-%m-%d %H:%M}"


def _stamp(plan: Plan, now: datetime) -> int:
    """A checksum of the Edit form's initial values, to detect a form that is out of date."""
    shown = plan.name, _as_typed(plan, now), plan.days, plan.rounds, plan.rules.target
    return zlib.crc32(repr(shown).encode())
