"""A tournament's post, and what it means for one reader."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.play.screens.rules import summary
from bot.features.tournaments import entries
from bot.features.tournaments.director import next_round_at, round_seconds
from bot.features.tournaments.entries import Barred
from bot.features.tournaments.screens.standings import (
    TOP,
    OfTournament,
    Standings,
    TournamentView,
    deals_button,
)
from bot.features.tournaments.store import Close, Decision, Pairing, Plan, Status, Tournament
from bot.sentences import Plural, Sentence
from bot.tables.table import Clock
from bot.ui.screen import FELT, GREY, Button, Row, Screen, note, row, rows
from bot.ui.text import channel, dotted, escaped, h3, lines, moment, plain, small
from bot.ui.words import Words

NAMED_ENTRANTS, NAMED_TABLES = 24, 8
MOST_MENTIONS = 70  # in the 2,000 characters of plain content
CLOSED = {
    Close.PLAYED: Sentence("**Final standings**"),
    Close.CANCELLED: Sentence("A moderator cancelled this tournament."),
    Close.TOO_FEW: Sentence("This tournament was called off, because too few took part."),
    Close.SERIES_CANCELLED: Sentence("A moderator cancelled this tournament. It will not be held again."),
    Close.SERIES_LAPSED: Sentence(
        "Too few took part in this tournament for two weeks running, so it will not be held again."
    ),
    Close.RESTORED: Sentence("This tournament was called off when the bot was restored from a backup."),
}
STAY = {False: Sentence("Enter me every week"), True: Sentence("Only this week")}
YOU_WAIT = Sentence("You are in. The next round begins a minute after this one's last game ends.")
YOU_WAIT_UNTIL = Sentence("You are in. The next round begins {when}.")
YOU_HAVE_A_BYE = Sentence("You have a bye this round, which is worth 1 point.")


class Enter(OfTournament, name="enter", label=Sentence("Join"), style=ButtonStyle.success):
    """It also brings back someone who was withdrawn."""


class Withdraw(OfTournament, name="withdraw", label=Sentence("Leave")): ...


class MyGame(OfTournament, name="my-game", label=Sentence("My game"), style=ButtonStyle.primary): ...


class StartNow(OfTournament, name="start-now", label=Sentence("Start now")): ...


class AskToCallOff(OfTournament, name="call-off", label=Sentence("Cancel")): ...


class Manage(OfTournament, name="manage", label=Sentence("Manage")):
    """A button, and the menu of its pages."""


class PlayDeals(OfTournament, name="play-deals", label=Sentence("Play"), style=ButtonStyle.success):
    """Enters a duplicate, and begins or resumes its deals."""


class Stay(OfTournament, name="stay"):
    """Asks to be entered in a weekly tournament every week, or stops that."""

    on: bool


class OpenTournament(OfTournament, name="open-tournament"):
    """Shows one of a server's several."""


class Edit(OfTournament, name="edit", label=Sentence("Edit")): ...


class AskToClose(OfTournament, name="close-now", label=Sentence("Close now")): ...


def post_screen(field: TournamentView) -> Screen:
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


def own_screen(
    field: TournamentView, user_id: int, moderator: bool, others: Sequence[Tournament] = ()
) -> Screen:
    """A tournament as it concerns the reader, under a list of the server's other open ones."""
    say = field.say
    listed = lines(*(f"- {where_it_stands(say, other)}" for other in others))
    ways = [OpenTournament(other.id).button(say, plain(other.plan.name)) for other in others]
    return Screen.of(
        *_story(field),
        *own_step(field, user_id).blocks,
        *_more(field, moderator),
        lines(h3(say("Also open")), listed) if others else None,
        *(row(way) for way in ways),
    )


def where_it_stands(say: Words, tournament: Tournament) -> str:
    """Where an open tournament stands."""
    name, deals = escaped(tournament.plan.name), tournament.deals
    if tournament.rounds and deals:
        return say("**{name}** is open, and closes {when}.", name=name, when=moment(deals.ends_at))
    sentence = (
        Sentence("**{name}** is in round {round} of {rounds}.")
        if tournament.round
        else Sentence("**{name}** starts {when}.")
    )
    when = moment(tournament.plan.starts_at)
    return say(sentence, name=name, when=when, round=tournament.round, rounds=tournament.rounds)


def own_step(field: TournamentView, user_id: int) -> Screen:
    """What the reader does next, with the button for it."""
    say, tournament, entrant = field.say, field.tournament, field.tournament.entrant_of(user_id)
    text, kinds = _next_step(field, user_id)
    buttons, stays = _buttons(field, *kinds), None
    if entrant and entrant.status is Status.IN and tournament.plan.weekly and not tournament.closed:
        buttons.append(Stay(tournament.id, not entrant.stays).button(say, say(STAY[entrant.stays])))
        stays = say("You are entered every week, until you leave or miss one.") if entrant.stays else None
    return note(lines(text, stays, own_place(field, user_id)), *buttons)


def own_place(field: TournamentView, user_id: int) -> str | None:
    tournament, entrant = field.tournament, field.tournament.entrant_of(user_id)
    has_standings = tournament.round or tournament.closed is Close.PLAYED
    own = [one for one in field.standings if entrant and one.entrant == entrant.id and has_standings]
    return field.say("You: {line}", line=field.line(own[0])) if own else None


def absent_screen(field: TournamentView, round_: int) -> Screen | None:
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
    text = say(
        Plural(
            "{people} made no move in round {round} of {tournament}, and is withdrawn.",
            "{people} made no move in round {round} of {tournament}, and are withdrawn.",
        ),
        people=people,
        count=len(users),
        round=round_,
        tournament=field.title,
    )
    return note(text, Enter(tournament.id).button(say, say("I'm back")), mentions=users)


def start_blanks(plan: Plan) -> dict[str, str]:
    return {"time": moment(plan.starts_at, "F"), "when": moment(plan.starts_at)}


def told(field: TournamentView, pairing: Pairing) -> str:
    say, first, second = field.say, field[pairing.first], field[pairing.second]
    if pairing.outcome is Decision.SECOND:
        return say("{winner} beat {loser}", winner=second, loser=first)
    if pairing.outcome is Decision.FIRST and pairing.second:
        return say("{winner} beat {loser}", winner=first, loser=second)
    sentence = {
        None: Sentence("{first} v {second}"),
        Decision.DRAW: Sentence("{first} drew with {second}"),
        Decision.NEITHER: Sentence("No point for {first} or {second}"),
    }
    bye = Sentence("{first} has a bye")
    return say(sentence.get(pairing.outcome, bye), first=first, second=second)


def _story(field: TournamentView) -> list[str]:
    say, tournament, plan = field.say, field.tournament, field.tournament.plan
    heading = lines(f"## {field.title}", *map(small, _terms(say, tournament).splitlines()))
    if tournament.closed:
        table = field.table() if tournament.closed is Close.PLAYED else None
        return [heading, lines(say(CLOSED[tournament.closed]), table)]
    if tournament.is_duplicate:
        return [
            heading,
            say(
                "Everyone plays the same deals against the hard computer, in private and when they like. "
                "On each deal "
                "you score for every entrant whom you beat."
            ),
            _window(field),
        ]
    if tournament.round:
        return [heading, _round(field), field.table()]
    return [
        heading,
        lines(
            say("Starts {time}, {when}. Join, and your hands come to you by DM.", **start_blanks(plan)),
            _roll(
                field,
                Plural("**{count} entrant:** {names}", "**{count} entrants:** {names}"),
                tournament.active,
            ),
            small(say("It needs {fewest} entrants to start.", fewest=entries.FEWEST))
            if len(tournament.active) < entries.FEWEST
            else None,
        ),
    ]


def _terms(say: Words, tournament: Tournament) -> str:
    plan, rounds = tournament.plan, tournament.rounds or tournament.plan.rounds
    weekly = say("every week") if plan.weekly else None
    if tournament.is_duplicate:
        return dotted(
            say("Duplicate, {deals} deals", deals=plan.deals),
            say("not rated, since friends can tell each other the cards"),
            weekly,
        )
    limit = say("{minutes} minutes a round", minutes=round_seconds(plan.rules.target) // 60)
    terms = dotted(
        say("Swiss"),
        say(Plural("{count} round", "{count} rounds"), count=rounds) if rounds else None,
        limit,
        weekly,
    )
    return lines(terms, summary(say, plan.rules, Clock.LIVE))


def _roll(field: TournamentView, sentence: Sentence, entrants: list[int]) -> str | None:
    say, names = field.say, [field[entrant] for entrant in entrants[:NAMED_ENTRANTS]]
    names += [say(Plural("{count} more", "{count} more"), count=len(entrants) - len(names))] * (
        len(entrants) > len(names)
    )
    return say(sentence, count=len(entrants), names=say.all_of(names)) if names else None


def _window(field: TournamentView) -> str:
    """When an open duplicate can be played, and who has finished. It shows no score."""
    say, tournament, deals = field.say, field.tournament, field.tournament.deals
    finished = [entrant for entrant in tournament.ranked if tournament.entrants[entrant].finished]
    when = say(
        Plural("Opens {time}, {when}, for {count} day.", "Opens {time}, {when}, for {count} days."),
        **start_blanks(tournament.plan),
        count=tournament.plan.days,
    )
    if tournament.rounds and deals:
        when = say(
            "Closes {time}, {when}. Scores are secret until then.",
            time=moment(deals.ends_at, "F"),
            when=moment(deals.ends_at),
        )
    return lines(
        when,
        _roll(
            field, Plural("**{count} has finished:** {names}", "**{count} have finished:** {names}"), finished
        ),
        _roll(
            field,
            Plural("**{count} yet to finish:** {names}", "**{count} yet to finish:** {names}"),
            [entrant for entrant in tournament.active if entrant not in finished],
        ),
        small(say("Secret's SHA-256 {hash}", hash=deals.hash) if deals else say("I am choosing its deals.")),
    )


def _round(field: TournamentView) -> str:
    say, tournament = field.say, field.tournament
    playing = [pairing for pairing in tournament.current if pairing.playing]
    links = {p: channel(p.thread_id) if p.thread_id else say("by DM") for p in playing}
    tables = [dotted(told(field, pairing), links.get(pairing)) for pairing in tournament.current]
    if len(tables) > NAMED_TABLES:
        together = " ".join(dict.fromkeys(links.values()))
        tables = [
            say(
                Plural("{count} game is under way: {links}", "{count} games are under way: {links}"),
                count=len(playing),
                links=together,
            )
        ] * bool(playing)
    at = next_round_at(tournament) if tournament.round < tournament.rounds else None
    return lines(
        say("**Round {round} of {rounds}**", round=tournament.round, rounds=tournament.rounds),
        *tables,
        say("It was interrupted, and goes on {time}, {when}.", **start_blanks(tournament.plan))
        if tournament.put_off
        else None,
        say("Round {round} begins {when}.", round=tournament.round + 1, when=moment(at)) if at else None,
        small(say("You can still join.")) if entries.takes_entries(tournament) else None,
    )


def _next_step(field: TournamentView, user_id: int) -> tuple[str, list[type[OfTournament]]]:
    say, tournament = field.say, field.tournament
    entrant = tournament.entrant_of(user_id)
    if entrant is None and tournament.is_duplicate and not tournament.closed:
        return say("Press **Play** to enter."), [PlayDeals]
    if entrant is None:
        return (
            (say("You are not in this tournament. Press **Join** to enter."), [Enter])
            if entries.takes_entries(tournament)
            else (say("You are not in this tournament."), [])
        )
    if entrant.status is Status.REMOVED:
        return say(Barred.REMOVED.value), []
    if tournament.closed:
        return say(Barred.OVER.value), []
    if tournament.is_duplicate and not tournament.rounds:
        return say(
            "You are in. The deals open {when}, and I will tell you.", when=moment(tournament.plan.starts_at)
        ), [Withdraw]
    if tournament.is_duplicate:
        return say(
            Sentence("You have finished. The standings come at the close.")
            if entrant.finished
            else Sentence("You are in, and have deals left to play.")
        ), [PlayDeals]
    pairing, at = tournament.pairing_of(entrant.id), next_round_at(tournament)
    if pairing and pairing.playing and entrant.status is Status.IN:
        opponent = field[pairing.second if entrant.id == pairing.first else pairing.first]
        return say(
            "Your game against {opponent} is under way. Press **My game** to see your hand.",
            opponent=opponent,
        ), [MyGame, Withdraw]
    if pairing and pairing.playing:
        return say("You are withdrawn from later rounds. Your game is still yours to finish or resign."), [
            MyGame,
            Enter,
        ]
    if 0 < tournament.rounds == tournament.round:
        return say("You have no game left. The podium follows the last one."), []
    if entrant.status is not Status.IN:
        return say("You are withdrawn. Press **Join** to play again from the next round."), [Enter]
    waiting = (
        YOU_WAIT
        if at is None
        else YOU_WAIT_UNTIL
        if tournament.round
        else Sentence("You are in. Your first hand comes {when}.")
    )
    bye = say(YOU_HAVE_A_BYE) if pairing and pairing.second is None else None
    return lines(bye, say(waiting, when=moment(at or 0))), [MyGame, Withdraw]


def _more(field: TournamentView, moderator: bool) -> list[Row]:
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


def _row(field: TournamentView, *kinds: type[OfTournament] | None) -> Row | None:
    return row(*_buttons(field, *kinds))


def _buttons(field: TournamentView, *kinds: type[OfTournament] | None) -> list[Button]:
    return [kind(field.tournament.id).button(field.say) for kind in kinds if kind]
