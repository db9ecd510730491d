"""The day's post in a server's channel, and the reminder that a member can ask for on it."""

from dataclasses import replace
from datetime import date
from statistics import pvariance

from bot.features.daily import rules, store
from bot.features.daily.screens import BoardOfDay, PlayToday
from bot.features.daily.store import ONE_DAY, DailyLine, midnight
from bot.features.deals import attempts, sets
from bot.features.deals.candidate import PLAYER
from bot.features.deals.screens import square
from bot.features.deals.sets import DealSet
from bot.features.ranking.screens import MOST_LISTED
from bot.sentences import Plural, Sentence
from bot.store import Connection, posts, servers
from bot.store.posts import Post
from bot.ui.controls import Control
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.names import in_a_list
from bot.ui.pictures.scene import Held
from bot.ui.pictures.table import cards_picture
from bot.ui.screen import GOLD, Block, Screen, note, row
from bot.ui.text import bold, chips, escaped, h2, h3, lines, margin, moment, small
from bot.ui.words import Words

MOST_CROWNED = 3


class CompareLines(Control, name="daily-lines", label=Sentence("Compare the lines")):
    """Shows how a closed deal was played in this server."""

    set: int
    deal: int  # its number, from 1


class Remind(Control, name="daily-remind", label=Sentence("🔔 Remind me")):
    on: bool


class StopPosts(Control, name="daily-stop", label=Sentence("Turn off")):
    """Lets a moderator end the daily's posts in this server."""


@draws(store.POST)
def _draw_post(say: Words, db: Connection, post: Post) -> Draft:
    """The day's post. It is kept up to date, and comes back if deleted, until its date has closed."""
    guild_id, day = post.guild_id, date.fromordinal(post.subject)
    deals, server = sets.of_day(db, day), store.server(db, guild_id)
    is_over = any(last.day and last.day >= day for last in sets.days(db, 1, only_closed=True))
    if server is None or not (post.message_id if is_over else server.channel_id):
        return GONE
    board, yesterday = store.of_day(db, guild_id, day), store.of_day(db, guild_id, day - ONE_DAY)
    streak = store.group_streak(db, guild_id, day, servers.zone_of(server.zone or "UTC"))
    days = Plural("🔥 This server's streak: **{count} day**", "🔥 This server's streak: **{count} days**")
    dare = say("Can you beat {total}?", total=margin(board[0].score)) if board else say("Be the first today")
    is_today = not (is_over or posts.find(db, store.POST, guild_id, post.subject + 1))
    my_place = BoardOfDay(deals.id).button(say, say("My place")) if deals and board[MOST_LISTED:] else None
    screen = Screen.of(
        lines(
            h2(say("The daily, {day}", day=day)),
            say(days, count=streak) if streak else None,
            _crown(say, yesterday) if yesterday else None,
        ),
        # Yesterday may still be open in a server to the west, and then the day before stands in for it.
        *(_split(say, db, guild_id, day - ONE_DAY) or _split(say, db, guild_id, day - 2 * ONE_DAY)),
        lines(h3(dare), say("Five quick hands of All Fives, the same for everyone.")) if is_today else None,
        _finishers(say, deals, board) if deals and board else None,
        row(PlayToday().button(say, say("Play")), my_place),
        row(Remind(True).button(say), StopPosts().button(say)),
        colour=GOLD,
    )
    return Draft(screen, final=is_over, urgency=Urgency.LAST, comes_back=not is_over)


def _finishers(say: Words, deals: DealSet, board: list[DailyLine]) -> str:
    leaders, pars = board[:MOST_LISTED], [deal.par for deal in deals.deals]
    names = in_a_list(say, {one.user_id: one.name for one in leaders})
    more = Plural("and {count} more player", "and {count} more players")
    return lines(
        *(
            f"{''.join(map(square, one.scores, pars))} **{margin(one.score)}** {escaped(names[one.user_id])}"
            for one in leaders
        ),
        say(more, count=len(board) - len(leaders)) if board != leaders else None,
        small(say("⭐ beat par · 🟩 par · 🟡 near · 🔻 far")),
    )


def _crown(say: Words, board: list[DailyLine]) -> str:
    best = {one.user_id: one.name for one in board if one.place == 1}
    names = [bold(escaped(name)) for name in in_a_list(say, best).values()]
    if others := len(names[MOST_CROWNED:]):
        names[MOST_CROWNED:] = [say(Plural("{count} other", "{count} others"), count=others)]
    return say(
        "👑 Yesterday's best: {names}, with {total}", names=say.all_of(names), total=margin(board[0].score)
    )


def _split(say: Words, db: Connection, guild_id: int, day: date) -> list[Block | None]:
    """Blocks for the deal whose scores varied most, or else was farthest from par. Empty until it closes."""
    deals = sets.of_day(db, day)
    if not (deals and deals.closed and (board := store.of_day(db, guild_id, day))):
        return []
    by_deal = [*zip(*(one.scores for one in board), strict=True)]
    n = max(
        range(len(by_deal)), key=lambda n: (pvariance(by_deal[n]), abs(by_deal[n][0] - deals.deals[n].par))
    )
    low, high = min(by_deal[n]), max(by_deal[n])
    caption = (
        Sentence("Deal {deal} of {day} split you most, from **{low}** to **{high}**:")
        if low < high
        else Sentence("Deal {deal} of {day} made **{high}** here. Could you do better?")
    )
    view = deals.candidate(n).after().view(PLAYER)
    picture = cards_picture(Held(say, view.hand, view.trumps, settled=False))
    return [
        say(caption, deal=n + 1, day=deals.day, low=margin(low), high=margin(high)),
        replace(picture, instead=chips(view.hand)),
        row(CompareLines(deals.id, n + 1).button(say)),
    ]


@draws(rules.REMINDER)
def _draw_reminder(say: Words, db: Connection, post: Post) -> Draft:
    day, server = date.fromordinal(post.subject), store.server(db, post.guild_id)
    own = (deals := sets.of_day(db, day)) and attempts.of_person(db, deals.id, post.user_id)
    if server is None or (own and own.finished):
        return GONE
    streak = store.streak_of(db, post.user_id, day, zone := servers.zone_of(server.zone))
    text = Plural(
        "Your All Fives streak of {count} day ends {when}, unless you play today's deals.",
        "Your All Fives streak of {count} days ends {when}, unless you play today's deals.",
    )
    screen = note(
        say(text, count=streak, when=moment(midnight(day, zone))),
        PlayToday().button(say, say("Play")),
        Remind(False).button(say, say("No more reminders")),
    )
    return Draft(screen, urgency=Urgency.LAST) if streak else GONE


def reminder_set_screen(say: Words, on: bool) -> Screen:
    if not on:
        return note(say("I will not remind you of the daily."))
    text = say("I will remind you once, in the evening of any day on which your streak would end.")
    return note(text, Remind(False).button(say, say("No more reminders")))
