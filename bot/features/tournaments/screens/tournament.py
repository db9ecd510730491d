"""A tournament's public post, and the private screen that shows one person their next step."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.features import links
from bot.features.play.screens.rules import summary
from bot.features.tournaments import entries, store
from bot.features.tournaments.director import next_round_at, round_seconds
from bot.features.tournaments.screens.standings import TOP, OfTournament, Standings, TournamentView
from bot.features.tournaments.store import Close, Decision, Entrant, Pairing, Status, Tournament
from bot.sentences import Plural, Sentence
from bot.store import Connection
from bot.store.posts import Post
from bot.tables.table import Clock
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import Draft, draws
from bot.ui.screen import FELT, GREY, Row, Screen, note, row, rows
from bot.ui.text import channel, dotted, h3, lines, plain, small
from bot.ui.words import Words

NAMED_ENTRANTS, NAMED_TABLES = 24, 8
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
YOUR_BYE = Sentence("You have a bye this round, which is worth 1 point.")


class Enter(OfTournament, name="enter", label=Sentence("Join"), style=ButtonStyle.success):
    """Enters a Swiss, or brings back someone who was withdrawn."""


class Withdraw(OfTournament, name="withdraw", label=Sentence("Leave")): ...


class MyGame(OfTournament, name="my-game", label=Sentence("My game"), style=ButtonStyle.primary): ...


class StartNow(OfTournament, name="start-now", label=Sentence("Start now")): ...


class AskToCallOff(OfTournament, name="call-off", label=Sentence("Cancel")): ...


class Manage(OfTournament, name="manage", label=Sentence("Manage")):
    """Opens a moderator's menus of games and entrants. Also the menu that picks a page of them."""


class PlayDeals(OfTournament, name="play-deals", label=Sentence("Play"), style=ButtonStyle.success):
    """Enters a duplicate, and begins or resumes its deals."""


class Stay(OfTournament, name="stay"):
    """Asks to be entered in a weekly tournament every week, or stops that."""

    on: bool


class OpenTournament(OfTournament, name="open-tournament"):
    """Shows one of the server's other open tournaments."""


class Edit(OfTournament, name="edit", label=Sentence("Edit")): ...


class AskToClose(OfTournament, name="close-now", label=Sentence("Close now")): ...


@draws(entries.POST)
def _draw_post(say: Words, db: Connection, post: Post) -> Draft:
    view = TournamentView(say, tournament := entries.get(db, post.guild_id, post.subject))
    for_a_swiss = (Enter, Withdraw, MyGame if tournament.round else None)
    ways_in = view.buttons(PlayDeals) if tournament.is_duplicate else view.buttons(*for_a_swiss)
    is_open = not tournament.closed
    blocks = *_description(view), row(*ways_in) if is_open else None, *_other_buttons(view, moderator=True)
    screen = Screen.of(*blocks, colour=FELT if is_open else GREY)
    return Draft(screen, final=not is_open, urgency=Urgency.SOON, comes_back=is_open)


def own_screen(
    view: TournamentView, user_id: int, moderator: bool, others: Sequence[Tournament] = ()
) -> Screen:
    """A tournament as it concerns the reader, above a list of the server's other open ones."""
    say = view.words
    return Screen.of(
        *_description(view),
        *own_step(view, user_id).blocks,
        *_other_buttons(view, moderator),
        lines(h3(say("Also open")), *(f"- {where_it_stands(say, o)}" for o in others)) if others else None,
        *(row(OpenTournament(other.id).button(say, plain(other.plan.name))) for other in others),
    )


def where_it_stands(say: Words, tournament: Tournament) -> str:
    """One line about an open tournament: when it starts or closes, or which round it is in."""
    view = TournamentView(say, tournament)
    if deals := tournament.opened_deals:
        return view.say("**{name}** is open, and closes {when}.", deals.ends_at, name=view.title)
    if tournament.round:
        return view.say("**{name}** is in round {round} of {rounds}.", name=view.title)
    return view.say("**{name}** starts {when}.", name=view.title)


@links.panel_lines.add
def _panel_line(say: Words, db: Connection, guild_id: int, may_name: Callable[[int], bool]) -> str | None:
    upcoming = (each for each in store.open_in(db, guild_id) if may_name(each.plan.channel_id))
    return next((where_it_stands(say, each) for each in upcoming), None)


def own_step(view: TournamentView, user_id: int) -> Screen:
    """What the reader does next, with the button for it."""
    say, tournament, entrant = view.words, view.tournament, view.tournament.entrant_of(user_id)
    text, kinds = _next_step(view, entrant)
    buttons, stays = view.buttons(*kinds), None
    if entrant and entrant.status is Status.IN and tournament.plan.weekly and not tournament.closed:
        buttons.append(Stay(tournament.id, not entrant.stays).button(say, say(STAY[entrant.stays])))
        stays = say("You are entered every week, until you leave or miss one.") if entrant.stays else None
    return note(lines(text, stays, view.own_place(user_id)), *buttons)


def next_round_line(view: TournamentView) -> str:
    """Tells an entrant who has no game under way when their next one begins."""
    if (at := next_round_at(view.tournament)) is None:
        return view.say("You are in. The next round begins a minute after this one's last game ends.")
    if view.tournament.round:
        return view.say("You are in. The next round begins {when}.", at)
    return view.say("You are in. Your first hand comes {when}.", at)


def _next_step(view: TournamentView, entrant: Entrant | None) -> tuple[str, list[type[OfTournament]]]:
    say, tournament = view.say, view.tournament
    if entrant is None and not entries.takes_entries(tournament):
        return say(entries.NOT_ENTERED), []
    if entrant is None and tournament.is_duplicate:
        return say("Press **Play** to enter."), [PlayDeals]
    if entrant is None:
        return say("You are not in this tournament. Press **Join** to enter."), [Enter]
    if entrant.status is Status.REMOVED:
        return say(entries.YOU_WERE_REMOVED), []
    if tournament.closed:
        return say(entries.OVER), []
    if tournament.is_duplicate:
        if not tournament.rounds:
            return say("You are in. The deals open {when}, and I will tell you."), [Withdraw]
        if entrant.finished:
            return say("You have finished. The standings come at the close."), [PlayDeals]
        return say("You are in, and have deals left to play."), [PlayDeals]
    pairing = tournament.pairing_of(entrant.id)
    if pairing and pairing.playing and entrant.status is Status.IN:
        opponent = view[pairing.second if entrant.id == pairing.first else pairing.first]
        text = Sentence("Your game against {opponent} is under way. Press **My game** to see your hand.")
        return say(text, opponent=opponent), [MyGame, Withdraw]
    if pairing and pairing.playing:
        text = Sentence("You are withdrawn from later rounds. Your game is still yours to finish or resign.")
        return say(text), [MyGame, Enter]
    if 0 < tournament.rounds == tournament.round:
        return say("You have no game left. The podium follows the last one."), []
    if entrant.status is not Status.IN:
        return say("You are withdrawn. Press **Join** to play again from the next round."), [Enter]
    bye = say(YOUR_BYE) if pairing and pairing.second is None else None
    return lines(bye, next_round_line(view)), [MyGame, Withdraw]


def _description(view: TournamentView) -> list[str]:
    """The blocks of text that every reader sees: the name and terms, then how things stand."""
    say, tournament = view.say, view.tournament
    heading = lines(f"## {view.title}", *map(small, _terms(view.words, tournament).splitlines()))
    if tournament.closed:
        table = view.table() if tournament.closed is Close.PLAYED else None
        return [heading, lines(say(CLOSED[tournament.closed]), table)]
    if tournament.is_duplicate:
        how = say(
            "Everyone plays the same deals against the hard computer, in private and when they like. "
            "On each deal you score for every entrant whom you beat."
        )
        return [heading, how, _duplicate_progress(view)]
    if tournament.round:
        return [heading, _round_progress(view), view.table()]
    when = say("Starts {time}, {when}. Join, and your hands come to you by DM.")
    entered = Plural("**{count} entrant:** {names}", "**{count} entrants:** {names}")
    needs = small(say("It needs {fewest} entrants to start.", fewest=entries.FEWEST))
    too_few = len(tournament.active) < entries.FEWEST
    return [heading, lines(when, _listed(view, entered, tournament.active), needs if too_few else None)]


def _terms(say: Words, tournament: Tournament) -> str:
    """The small print under the name: the options that the organiser chose."""
    plan, count = tournament.plan, tournament.rounds or tournament.plan.rounds
    weekly = say("every week") if plan.weekly else None
    if tournament.is_duplicate:
        unrated = say("not rated, since friends can tell each other the cards")
        return dotted(say("Duplicate, {deals} deals", deals=plan.deals), unrated, weekly)
    rounds = say(Plural("{count} round", "{count} rounds"), count=count) if count else None
    limit = say("{minutes} minutes a round", minutes=round_seconds(plan.rules.target) // 60)
    return lines(dotted(say("Swiss"), rounds, limit, weekly), summary(say, plan.rules, Clock.LIVE))


def _listed(view: TournamentView, sentence: Sentence, entrants: list[int]) -> str | None:
    names = [view[entrant] for entrant in entrants[:NAMED_ENTRANTS]]
    if unnamed := len(entrants) - len(names):
        names.append(view.say(Plural("{count} more", "{count} more"), count=unnamed))
    return view.say(sentence, count=len(entrants), names=view.words.all_of(names)) if names else None


def _duplicate_progress(view: TournamentView) -> str:
    """When an open duplicate can be played, and who has finished. It shows no score."""
    say, tournament, deals = view.say, view.tournament, view.tournament.deals
    done = [entrant for entrant in tournament.ranked if tournament.entrants[entrant].finished]
    left = [entrant for entrant in tournament.active if entrant not in done]
    opens = Plural("Opens {time}, {when}, for {count} day.", "Opens {time}, {when}, for {count} days.")
    return lines(
        say("Closes {time}, {when}. Scores are secret until then.", deals.ends_at)
        if deals and tournament.rounds
        else say(opens, count=tournament.plan.days),
        _listed(
            view, Plural("**{count} has finished:** {names}", "**{count} have finished:** {names}"), done
        ),
        _listed(
            view, Plural("**{count} yet to finish:** {names}", "**{count} yet to finish:** {names}"), left
        ),
        small(say("Secret's SHA-256 {hash}", hash=deals.hash) if deals else say("I am choosing its deals.")),
    )


def _round_progress(view: TournamentView) -> str:
    """A Swiss's current round: its games with their threads, and when the next begins."""
    say, tournament = view.say, view.tournament
    where = {
        p: channel(p.thread_id) if p.thread_id else say("by DM") for p in tournament.current if p.playing
    }
    tables = [dotted(_pairing_line(view, pairing), where.get(pairing)) for pairing in tournament.current]
    if len(tables) > NAMED_TABLES:
        many = Plural("{count} game is under way: {links}", "{count} games are under way: {links}")
        tables = [say(many, count=len(where), links=" ".join(dict.fromkeys(where.values())))] if where else []
    at = next_round_at(tournament) if tournament.round < tournament.rounds else None
    return lines(
        say("**Round {round} of {rounds}**"),
        *tables,
        say("It was interrupted, and goes on {time}, {when}.") if tournament.put_off else None,
        say("Round {round} begins {when}.", at, round=tournament.round + 1) if at else None,
        small(say("You can still join.")) if entries.takes_entries(tournament) else None,
    )


def _pairing_line(view: TournamentView, pairing: Pairing) -> str:
    first, second = view[pairing.first], view[pairing.second]
    winner, loser = (first, second) if pairing.outcome is Decision.FIRST else (second, first)
    sentence = {
        None: Sentence("{first} v {second}"),
        Decision.DRAW: Sentence("{first} drew with {second}"),
        Decision.NEITHER: Sentence("No point for {first} or {second}"),
    }.get(pairing.outcome, Sentence("{winner} beat {loser}") if second else Sentence("{first} has a bye"))
    return view.say(sentence, first=first, second=second, winner=winner, loser=loser)


def _other_buttons(view: TournamentView, moderator: bool) -> list[Row]:
    """The buttons that lead to the results, and then a moderator's."""
    tournament = view.tournament
    if tournament.called_off:
        return []
    organising, has_standings = moderator and not tournament.closed, tournament.round or tournament.closed
    buttons = view.buttons(
        Standings if has_standings and len(view.standings) > TOP else None,
        StartNow if organising and tournament.awaits_start else None,
        AskToClose if organising and tournament.opened_deals else None,
        Edit if organising else None,
        Manage if moderator else None,
        AskToCallOff if organising else None,
    )
    return rows([*filter(None, [view.deals_button()]), *buttons])
