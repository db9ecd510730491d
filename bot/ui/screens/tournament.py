"""A tournament's post, and what it means for one reader."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.club import entries
from bot.club.director import next_round_at, round_seconds
from bot.store.tournaments import Close, Decision, Pairing, Plan, Status, Tournament
from bot.tables.clock import Clock
from bot.ui.layout.screen import FELT, GREY, Button, Row, Screen, note, row, rows
from bot.ui.layout.text import channel, dotted, escaped, lines, moment, plain, small
from bot.ui.screens.rules import summary
from bot.ui.screens.standings import TOP, Field, OfTournament, Standings, deals_button
from bot.ui.words import Sentence, Words
from bot.ui.words import tournament as words
from bot.ui.words.daily import HASH

NAMED_ENTRANTS, NAMED_TABLES = 24, 8
MOST_MENTIONS = 70  # in the 2,000 characters of plain content


class Enter(OfTournament, name="enter", label="Join", style=ButtonStyle.success):
    """It also brings back someone who was withdrawn."""


class Withdraw(OfTournament, name="withdraw", label="Leave"): ...


class MyGame(OfTournament, name="my-game", label="My game", style=ButtonStyle.primary): ...


class StartNow(OfTournament, name="start-now", label="Start now"): ...


class AskToCallOff(OfTournament, name="call-off", label="Cancel"): ...


class Manage(OfTournament, name="manage", label="Manage"):
    """A button, and the menu of its pages."""


class PlayDeals(OfTournament, name="play-deals", label="Play", style=ButtonStyle.success):
    """Enters a duplicate, and begins or resumes its deals."""


class Stay(OfTournament, name="stay"):
    """Asks to be entered in a weekly tournament every week, or stops that."""

    on: bool


class OpenTournament(OfTournament, name="open-tournament"):
    """Shows one of a server's several."""


class Edit(OfTournament, name="edit", label="Edit"): ...


class AskToClose(OfTournament, name="close-now", label="Close now"): ...


def post_screen(field: Field) -> Screen:
    tournament = field.tournament
    ways_in = (
        (PlayDeals,) if tournament.is_duplicate else (Enter, Withdraw, MyGame if tournament.round else None)
    )
    return Screen.of(
        *_story(field),
        None if tournament.closed else _row(field, *ways_in),
        *_more(field, moderator=True),
        colour=GREY if tournament.closed else FELT,
    )


def own_screen(field: Field, user_id: int, moderator: bool, others: Sequence[Tournament] = ()) -> Screen:
    """A tournament as it concerns the reader, under a list of the server's other open ones."""
    say = field.say
    listed = lines(*(f"- {where_it_stands(say, other)}" for other in others))
    ways = [OpenTournament(other.id).button(say, plain(other.plan.name)) for other in others]
    return Screen.of(
        *_story(field),
        *own_step(field, user_id).blocks,
        *_more(field, moderator),
        lines(f"### {say(words.ALSO_OPEN)}", listed) if others else None,
        *(row(way) for way in ways),
    )


def where_it_stands(say: Words, tournament: Tournament) -> str:
    """Where an open tournament stands."""
    name, deals = escaped(tournament.plan.name), tournament.deals
    if tournament.rounds and deals:
        return say(words.DUPLICATE_ON, name=name, when=moment(deals.ends_at))
    sentence = words.TOURNAMENT_ON if tournament.round else words.NEXT_TOURNAMENT
    when = moment(tournament.plan.starts_at)
    return say(sentence, name=name, when=when, round=tournament.round, rounds=tournament.rounds)


def own_step(field: Field, user_id: int) -> Screen:
    """What the reader does next, with the button for it."""
    say, tournament, entrant = field.say, field.tournament, field.tournament.entrant_of(user_id)
    text, kinds = _next_step(field, user_id)
    buttons, stays = _buttons(field, *kinds), None
    if entrant and entrant.status is Status.IN and tournament.plan.weekly and not tournament.closed:
        buttons.append(Stay(tournament.id, not entrant.stays).button(say, say(words.STAY[entrant.stays])))
        stays = say(words.YOU_STAY) if entrant.stays else None
    return note(lines(text, stays, own_place(field, user_id)), *buttons)


def own_place(field: Field, user_id: int) -> str | None:
    tournament, entrant = field.tournament, field.tournament.entrant_of(user_id)
    has_standings = tournament.round or tournament.closed is Close.PLAYED
    own = [one for one in field.standings if entrant and one.entrant == entrant.id and has_standings]
    return field.say(words.YOUR_PLACE, line=field.line(own[0])) if own else None


def absent_screen(field: Field, round_: int) -> Screen | None:
    tournament, say = field.tournament, field.say
    last = {entrant: pairing.round for pairing in tournament.pairings for entrant in pairing.entrants}
    users = [
        entrant.user_id
        for entrant in tournament.entrants.values()
        if entrant.status is Status.ABSENT and entrant.user_id and last[entrant.id] == round_
    ][:MOST_MENTIONS]
    if not users:
        return None
    people = say.all_of(f"<@{user}>" for user in users)
    text = say(words.ABSENT, people=people, count=len(users), round=round_, tournament=field.title)
    return note(text, Enter(tournament.id).button(say, say(words.BACK)), mentions=users)


def start_blanks(plan: Plan) -> dict[str, str]:
    return {"time": moment(plan.starts_at, "F"), "when": moment(plan.starts_at)}


def told(field: Field, pairing: Pairing) -> str:
    say, first, second = field.say, field[pairing.first], field[pairing.second]
    if pairing.outcome is Decision.SECOND:
        return say(words.BEAT, winner=second, loser=first)
    if pairing.outcome is Decision.FIRST and pairing.second:
        return say(words.BEAT, winner=first, loser=second)
    sentence = {None: words.VERSUS, Decision.DRAW: words.DREW, Decision.NEITHER: words.NO_POINT}
    return say(sentence.get(pairing.outcome, words.BYE), first=first, second=second)


def _story(field: Field) -> list[str]:
    say, tournament, plan = field.say, field.tournament, field.tournament.plan
    heading = lines(f"## {field.title}", *map(small, _terms(say, tournament).splitlines()))
    if tournament.closed:
        table = field.table() if tournament.closed is Close.PLAYED else None
        return [heading, lines(say(words.CLOSED[tournament.closed]), table)]
    if tournament.is_duplicate:
        return [heading, say(words.DUPLICATE_PITCH), _window(field)]
    if tournament.round:
        return [heading, _round(field), field.table()]
    return [
        heading,
        lines(
            say(words.STARTS, **start_blanks(plan)),
            _roll(field, words.ENTRANTS, tournament.active),
            small(say(words.NEEDS_MORE, fewest=entries.FEWEST))
            if len(tournament.active) < entries.FEWEST
            else None,
        ),
    ]


def _terms(say: Words, tournament: Tournament) -> str:
    plan, rounds = tournament.plan, tournament.rounds or tournament.plan.rounds
    weekly = say(words.WEEKLY) if plan.weekly else None
    if tournament.is_duplicate:
        return dotted(say(words.DUPLICATE, deals=plan.deals), say(words.NOT_RATED), weekly)
    limit = say(words.ROUND_LIMIT, minutes=round_seconds(plan.rules.target) // 60)
    terms = dotted(say(words.SWISS), say(words.ROUNDS, count=rounds) if rounds else None, limit, weekly)
    return lines(terms, summary(say, plan.rules, Clock.LIVE))


def _roll(field: Field, sentence: Sentence, entrants: list[int]) -> str | None:
    say, names = field.say, [field[entrant] for entrant in entrants[:NAMED_ENTRANTS]]
    names += [say(words.AND_MORE, count=len(entrants) - len(names))] * (len(entrants) > len(names))
    return say(sentence, count=len(entrants), names=say.all_of(names)) if names else None


def _window(field: Field) -> str:
    """When an open duplicate can be played, and who has finished. It shows no score."""
    say, tournament, deals = field.say, field.tournament, field.tournament.deals
    finished = [entrant for entrant in tournament.ranked if tournament.entrants[entrant].finished]
    when = say(words.OPENS, **start_blanks(tournament.plan), count=tournament.plan.days)
    if tournament.rounds and deals:
        when = say(words.OPEN_UNTIL, time=moment(deals.ends_at, "F"), when=moment(deals.ends_at))
    return lines(
        when,
        _roll(field, words.FINISHED, finished),
        _roll(
            field, words.YET_TO_FINISH, [entrant for entrant in tournament.active if entrant not in finished]
        ),
        small(say(HASH, hash=deals.hash) if deals else say(words.CHOOSING)),
    )


def _round(field: Field) -> str:
    say, tournament = field.say, field.tournament
    playing = [pairing for pairing in tournament.current if pairing.playing]
    links = {p: channel(p.thread_id) if p.thread_id else say(words.NO_THREAD) for p in playing}
    tables = [dotted(told(field, pairing), links.get(pairing)) for pairing in tournament.current]
    if len(tables) > NAMED_TABLES:
        together = " ".join(dict.fromkeys(links.values()))
        tables = [say(words.STILL_PLAYING, count=len(playing), links=together)] * bool(playing)
    at = next_round_at(tournament) if tournament.round < tournament.rounds else None
    return lines(
        say(words.ROUND, round=tournament.round, rounds=tournament.rounds),
        *tables,
        say(words.GOES_ON, **start_blanks(tournament.plan)) if tournament.put_off else None,
        say(words.NEXT_ROUND, round=tournament.round + 1, when=moment(at)) if at else None,
        small(say(words.LATE_ENTRY)) if entries.takes_entries(tournament) else None,
    )


def _next_step(field: Field, user_id: int) -> tuple[str, list[type[OfTournament]]]:
    say, tournament = field.say, field.tournament
    entrant = tournament.entrant_of(user_id)
    if entrant is None and tournament.is_duplicate and not tournament.closed:
        return say(words.YOU_MAY_PLAY), [PlayDeals]
    if entrant is None:
        return (
            (say(words.YOU_MAY_JOIN), [Enter])
            if entries.takes_entries(tournament)
            else (say(words.YOU_WATCH), [])
        )
    if entrant.status is Status.REMOVED:
        return say(words.REASONS[entries.Barred.REMOVED]), []
    if tournament.closed:
        return say(words.REASONS[entries.Barred.OVER]), []
    if tournament.is_duplicate and not tournament.rounds:
        return say(words.YOUR_DEALS_OPEN, when=moment(tournament.plan.starts_at)), [Withdraw]
    if tournament.is_duplicate:
        return say(words.YOU_FINISHED if entrant.finished else words.YOU_HAVE_DEALS), [PlayDeals]
    pairing, at = tournament.pairing_of(entrant.id), next_round_at(tournament)
    if pairing and pairing.playing and entrant.status is Status.IN:
        opponent = field[pairing.second if entrant.id == pairing.first else pairing.first]
        return say(words.YOU_PLAY, opponent=opponent), [MyGame, Withdraw]
    if pairing and pairing.playing:
        return say(words.YOU_LEAVE_AFTER), [MyGame, Enter]
    if 0 < tournament.rounds == tournament.round:
        return say(words.YOU_ARE_DONE), []
    if entrant.status is not Status.IN:
        return say(words.YOU_ARE_OUT), [Enter]
    waiting = words.YOU_WAIT if at is None else words.YOU_WAIT_UNTIL if tournament.round else words.YOU_ARE_IN
    bye = say(words.YOU_HAVE_A_BYE) if pairing and pairing.second is None else None
    return lines(bye, say(waiting, when=moment(at or 0))), [MyGame, Withdraw]


def _more(field: Field, moderator: bool) -> list[Row]:
    tournament = field.tournament
    if tournament.closed not in (None, Close.PLAYED):
        return []
    organising, has_standings = moderator and not tournament.closed, tournament.round or tournament.closed
    buttons = _buttons(
        field,
        Standings if has_standings and len(field.standings) > TOP else None,
        StartNow if organising and (tournament.put_off or not tournament.rounds) else None,
        AskToClose if organising and tournament.is_duplicate and tournament.rounds else None,
        Edit if organising else None,
        Manage if moderator else None,
        AskToCallOff if organising else None,
    )
    return rows([*filter(None, [deals_button(field)]), *buttons])


def _row(field: Field, *kinds: type[OfTournament] | None) -> Row | None:
    return row(*_buttons(field, *kinds))


def _buttons(field: Field, *kinds: type[OfTournament] | None) -> list[Button]:
    return [kind(field.tournament.id).button(field.say) for kind in kinds if kind]
