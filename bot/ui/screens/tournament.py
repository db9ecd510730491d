"""A tournament's post, and what it means for one reader."""

from discord import ButtonStyle

from bot.club import entries
from bot.club.director import next_round_at, round_seconds
from bot.store.tournaments import Close, Decision, Pairing, Plan, Status, Tournament
from bot.tables.clock import Clock
from bot.ui.layout.screen import FELT, GREY, Button, Row, Screen, note, row
from bot.ui.layout.text import channel, dotted, escaped, lines, moment, small
from bot.ui.screens.rules import summary
from bot.ui.screens.standings import TOP, Field, OfTournament, Standings
from bot.ui.words import Words
from bot.ui.words import tournament as words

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


def post_screen(field: Field) -> Screen:
    tournament = field.tournament
    return Screen.of(
        *_story(field),
        None if tournament.closed else _row(field, Enter, Withdraw, MyGame if tournament.round else None),
        _more(field, moderator=True),
        colour=GREY if tournament.closed else FELT,
    )


def own_screen(field: Field, user_id: int, moderator: bool) -> Screen:
    step = own_step(field, user_id)
    return Screen.of(*_story(field), *step.blocks, _more(field, moderator))


def own_step(field: Field, user_id: int) -> Screen:
    """What the reader does next, with the button for it."""
    tournament, entrant = field.tournament, field.tournament.entrant_of(user_id)
    text, kinds = _next_step(field, user_id)
    own = [one for one in field.standings if entrant and one.entrant == entrant.id and tournament.round]
    place = field.say(words.YOUR_PLACE, line=field.line(own[0])) if own else None
    return note(lines(text, place), *_buttons(field, *kinds))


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


def moved_letter(say: Words, tournament: Tournament) -> Screen | None:
    if tournament.closed:
        return None
    plan, sentence = tournament.plan, words.PUT_OFF if tournament.round else words.MOVED
    return note(
        say(sentence, tournament=escaped(plan.name), channel=channel(plan.channel_id), **_start(plan))
    )


def _start(plan: Plan) -> dict[str, str]:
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
    rules, rounds = plan.rules, tournament.rounds or plan.rounds
    terms = dotted(
        say(words.SWISS),
        say(words.ROUNDS, count=rounds) if rounds else None,
        say(words.ROUND_LIMIT, minutes=round_seconds(rules.target) // 60),
        say(words.WEEKLY) if plan.weekly else None,
    )
    heading = lines(f"## {field.title}", small(terms), small(summary(say, rules, Clock.LIVE)))
    if tournament.closed:
        table = field.table() if tournament.closed is Close.PLAYED else None
        return [heading, lines(say(words.CLOSED[tournament.closed]), table)]
    if tournament.round:
        return [heading, _round(field), field.table()]
    count = len(tournament.active)
    names = [field[entrant] for entrant in tournament.active[:NAMED_ENTRANTS]]
    names += [say(words.AND_MORE, count=count - len(names))] * (count > len(names))
    return [
        heading,
        lines(
            say(words.STARTS, **_start(plan)),
            say(words.ENTRANTS, count=count, names=say.all_of(names)) if names else None,
            small(say(words.NEEDS_MORE, fewest=entries.FEWEST)) if count < entries.FEWEST else None,
        ),
    ]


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
        say(words.GOES_ON, **_start(tournament.plan)) if tournament.put_off else None,
        say(words.NEXT_ROUND, round=tournament.round + 1, when=moment(at)) if at else None,
        small(say(words.LATE_ENTRY)) if entries.takes_entries(tournament) else None,
    )


def _next_step(field: Field, user_id: int) -> tuple[str, list[type[OfTournament]]]:
    say, tournament = field.say, field.tournament
    entrant = tournament.entrant_of(user_id)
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


def _more(field: Field, moderator: bool) -> Row | None:
    tournament = field.tournament
    if tournament.closed not in (None, Close.PLAYED):
        return None
    return _row(
        field,
        Standings if tournament.round and len(field.standings) > TOP else None,
        StartNow if moderator and (tournament.put_off or not tournament.round) else None,
        Manage if moderator else None,
        AskToCallOff if moderator and not tournament.closed else None,
    )


def _row(field: Field, *kinds: type[OfTournament] | None) -> Row | None:
    return row(*_buttons(field, *kinds))


def _buttons(field: Field, *kinds: type[OfTournament] | None) -> list[Button]:
    return [kind(field.tournament.id).button(field.say) for kind in kinds if kind]
