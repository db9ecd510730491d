"""Guesses at the hidden cards in a lively game. Its rule for dealing is public, so using it is fair."""

from random import Random

from bot.ai.bits import BEATS, BIT, SCORING, TEN_AND_FIVE, TRUMPS, numbers_in, renumbered
from bot.ai.clues import Clues, chance_of_keeping, gather
from bot.ai.sampling import Sampler, bits_in, run_the_cards
from bot.engine import View
from bot.engine.rules import HAND_SIZE

TRIES = 300  # the most draws in one search for a lively guess, or for a lively run
_PRIZES = [(BIT[number], BEATS[number]) for number in numbers_in(TEN_AND_FIVE)]


def has_card_in_danger(hands: list[int]) -> bool:
    """Whether one side holds the ten or the five of trumps, and another side a higher trump."""
    sides = (hands[0] | hands[2], hands[1] | hands[3]) if len(hands) == 4 else hands
    dealt = sum(hands)
    return any(held & prize and (dealt ^ held) & higher for prize, higher in _PRIZES for held in sides)


class LivelySampler:
    """Deals guesses as `Sampler` does, and rejects those that a lively game would have passed over."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, clues = view, rng, gather(view)
        self.usual = Sampler(view, rng, clues)
        # The rule is certain and a player's habits are not, so where the two conflict the habits give way.
        self.samplers = [self.usual, Sampler(view, rng, [Clues(each.played, each.void) for each in clues])]
        self.played = [each.played for each in clues]
        refused = view.turned[0].suit
        # For each card of the suit first turned: its bit now, and its bit when that suit was proposed.
        self.refused = [(renumbered(bit, refused, view.trumps), bit) for bit in bits_in(TRUMPS)]
        self.accepted = self.rejected = 0

    def deal(self) -> list[int]:
        """Guess each seat's hand, as a mask. If no guess is lively, as with a stacked deck, return any."""
        for sampler in self.samplers:
            for _ in range(TRIES):
                if self._is_lively(hands := sampler.deal(), sampler):
                    self.accepted += 1
                    return hands
                self.rejected += 1
        if not self.accepted:
            self.samplers = []
        return self.usual.deal()

    def _is_lively(self, hands: list[int], sampler: Sampler) -> bool:
        """Whether the deck was lively. What the guess leaves open about the deck is drawn at random."""
        view, rng = self.view, self.rng
        kept = [hand | played for hand, played in zip(hands, self.played, strict=True)]
        if len(view.turned) == 1:
            if sum(kept) & SCORING:
                return has_card_in_danger(kept)
            run = run_the_cards(kept, view.turned, sampler.unseen & ~sum(kept), sampler.pool, rng)
            return run is not None and has_card_in_danger(run.hands)

        dealt = [cards | discards for cards, discards in zip(kept, sampler.discards, strict=True)]
        first = [self._first_trumps(cards) for cards in dealt]
        if sampler is self.usual:  # The eldest and the dealer both refused the first suit.
            for seat in (view.eldest, view.dealer):
                if rng.random() < chance_of_keeping(first[seat]):
                    return False
        if sum(first) & SCORING:
            return has_card_in_danger(first)
        # Only a seat that kept nothing but trumps can have discarded one.
        return has_card_in_danger([k if k > TRUMPS else d for k, d in zip(kept, dealt, strict=True)])

    def _first_trumps(self, dealt: int) -> int:
        """A guess at the trumps that a seat held before the run. A view does not say which six came first."""
        trumps, cards = 0, dealt.bit_count()
        for now, then in self.refused:
            if dealt & now:
                if self.rng.random() * cards < HAND_SIZE - trumps.bit_count():
                    trumps |= then
                cards -= 1
        return trumps
