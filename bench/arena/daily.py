"""How often the daily's deals put `hard` ahead of weaker players, none with the chance that chose them."""

from random import Random

from bench.arena.match import Round
from bench.arena.players import BOLD, LOOSE
from bench.arena.timing import Stopwatch
from bot.club.daily.choosing import always, at_level, choose_deals, contrary
from bot.engine import Bid
from bot.features.deals.candidate import Candidate, Player, remembering


def _rivals(rng: Random) -> dict[str, Player]:
    hard = at_level("hard", rng)
    return {
        "easy": at_level("easy", rng),
        "normal": at_level("normal", rng),
        "bold": lambda view, _: BOLD(view, rng),
        "loose": lambda view, _: LOOSE(view, rng),
        "always beg": always((Bid.BEG, Bid.RUN), hard),
        "always the odd thing": contrary,
    }


def play_day(watch: Stopwatch, rng: Random) -> dict[str, Round]:
    """`hard`'s day against each rival's. The watch times the choosing."""
    secret = rng.randbytes(32)
    with watch.lap():
        deals = [Candidate(secret, chosen.candidate) for chosen in choose_deals(secret)]
    tables = [(deal, remembering(deal.computer)) for deal in deals]

    def total(player: Player) -> int:
        return sum(deal.played(player, computer)[1] for deal, computer in tables)

    hard = total(at_level("hard", rng))
    leads = {name: hard - total(rival) for name, rival in _rivals(rng).items()}
    return {name: Round(1, lead > 0, len(deals), lead) for name, lead in leads.items()}
