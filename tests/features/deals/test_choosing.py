from random import Random

from bench.arena import daily
from bench.arena.timing import Stopwatch
from bot.club.daily import choosing
from bot.features.deals.candidate import COMPUTER, PLAYER, Candidate


def test_chosen_deals_alternate_and_put_hard_ahead_of_weaker_play(monkeypatch):
    def choose_deals(secret):
        chosen.extend((Candidate(secret, one.candidate), one) for one in choosing.choose_deals(secret))
        return [one for _, one in chosen]

    chosen = []
    monkeypatch.setattr(choosing, "FINALISTS", 1)
    monkeypatch.setattr(daily, "choose_deals", choose_deals)
    day = daily.play_day(Stopwatch(), Random(1))
    assert [deal.after().dealer for deal, _ in chosen] == [COMPUTER, PLAYER, COMPUTER, PLAYER, COMPUTER]
    assert all(deal.played(deal.computer, deal.computer) == (one.line, one.par) for deal, one in chosen)
    assert min(day[rival].margin for rival in ("easy", "normal", "always the odd thing")) >= 10
