"""A fast copy of the rules, which plays out a hand on guessed cards. Tests check it against the engine."""

from collections.abc import Sequence
from random import Random

from bot.ai import bits
from bot.ai.baseline import Style
from bot.ai.bits import ALL, BEATS, BIT, NUMBER, PIPS, POINTS, SCORING, SUIT, TRUMPS, WITH_PIPS, OpenTrick
from bot.ai.clues import chance_of_keeping
from bot.ai.lively import TRIES, has_card_in_danger
from bot.ai.sampling import Run, bits_in, run_the_cards
from bot.engine import Bid, Card, Move, View, house
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE


class Rollout:
    """Plays one position to the end of its hand, as often as it is asked."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, self.rules, self.seat = view, rng, view.rules, bits.require_turn(view)
        self.players, self.eldest, self.trumps = view.players, view.eldest, view.trumps
        self.sides = [view.side_of(seat) for seat in range(view.players)]
        self.side = self.sides[self.seat]
        self.from_eldest = [self.sides[(view.eldest + step) % view.players] for step in range(view.players)]
        self.live = bits.live_cards(view)
        self.pool = bits_in(self.live)
        self.trick = OpenTrick.of(view.trick, view.trumps)
        self.on_table = bits.mask_of(view.trick.cards, view.trumps)
        self.trick_pips = sum(house.pips(card, view.trumps) for card in view.trick.cards)
        self.pips = [0] * len(view.scores)
        for trick in view.tricks:
            side = self.sides[trick.taker(view.trumps)]
            self.pips[side] += sum(house.pips(card, view.trumps) for card in trick.cards)
        self.gifts = house.gifts(view.rules, view.dealer, view.players)
        self.may_give = house.may_give(view.rules, view.scores, view.dealer, view.players)
        self.cards_played = 0  # the measure of work, in place of a clock
        self.won = 0  # the cards of the scoring tricks that the seat's side took in the last rollout

    def totals_after(self, move: Move, hands: list[int], styles: Sequence[Style]) -> tuple[int, ...]:
        """Each side's total after this hand, if the seat makes `move` and then each plays by its style."""
        hands, totals = hands.copy(), list(self.view.scores)
        self.won = 0
        if not isinstance(move, Card):
            self._bid(move, hands, styles, totals)
        elif self.view.phase is Phase.DISCARD:
            hands[self.seat] ^= BIT[NUMBER[self.trumps][move]]
            self._start(hands, styles, totals, self.live)
        else:
            self._play(hands, styles, totals, self.live, self.seat, NUMBER[self.trumps][move], self.trick)
        return tuple(totals)

    def _bid(self, bid: Bid, hands: list[int], styles: Sequence[Style], totals: list[int]) -> None:
        if bid is Bid.BEG:
            keeps = self.rng.random() < chance_of_keeping(hands[self.view.dealer])
            bid = Bid.GIVE if keeps and self.may_give else Bid.RUN
        live, turned = self.live, self.view.turned
        if bid is Bid.RUN:
            if (run := self._run(hands)) is None:
                return
            hands, turned = run
            live = ALL ^ bits.mask_of(turned, turned[-1].suit)
        if self.rules.turned_jack:
            dealers = self.sides[self.view.dealer]
            totals[dealers] += sum(card.rank == "J" for card in turned)
            if house.pegs_out(self.rules, totals[dealers]):
                return
        if bid is Bid.GIVE:
            for gift in self.gifts:
                totals[gift.side] += gift.points
        self._start(hands, styles, totals, live)

    def _run(self, hands: list[int]) -> Run | None:
        """A random run. If a lively deal has nothing at stake yet, its run must put a card in danger."""
        must_be_lively = self.rules.lively and not sum(hands) & SCORING
        for _ in range(TRIES):
            run = run_the_cards(hands, self.view.turned, self.live ^ sum(hands), self.pool, self.rng)
            if run:  # Dealing a card costs about as much as playing it.
                self.cards_played += sum(run.hands).bit_count()
            if not must_be_lively or (run and has_card_in_danger(run.hands)):
                break
        return run

    def _start(self, hands: list[int], styles: Sequence[Style], totals: list[int], live: int) -> None:
        if self.rules.discard_to_six:
            for seat, hand in enumerate(hands):
                for _ in range(hand.bit_count() - HAND_SIZE):
                    hand ^= BIT[hand.bit_length()]
                hands[seat] = hand
        lead = styles[self.eldest].lead(hands[self.eldest], live)
        self._play(hands, styles, totals, live, self.eldest, lead, OpenTrick())

    def _play(
        self,
        hands: list[int],
        styles: Sequence[Style],
        totals: list[int],
        live: int,
        turn: int,
        card: int,
        trick: OpenTrick,
    ) -> None:
        """Play `card` and the rest of the hand, adding to `totals`. It is one flat loop, for speed."""
        rules, players, sides = self.rules, self.players, self.sides
        ruffs = TRUMPS if rules.trump_anytime else 0
        at_stake = sum(hands) & (WITH_PIPS if rules.game_point else SCORING)
        led, best, taker, points, size = trick
        pips, pips_taken = self.trick_pips, self.pips.copy()
        own_side, live_at_first, untaken = self.side, live, live | self.on_table
        while True:
            bit = BIT[card]
            hands[turn] ^= bit
            live ^= bit
            points += POINTS[card]
            pips += PIPS[card]
            if not size:
                led, best, taker = SUIT[card], card, turn
            elif bit & BEATS[best]:
                best, taker = card, turn
            size += 1
            if size < players:
                turn = (turn + 1) % players
                hand = hands[turn]
                legal = hand & (led | ruffs) if hand & led else hand
                card = legal.bit_length()
                if legal != BIT[card]:
                    last, partners = size + 1 == players, sides[taker] == sides[turn]
                    card = styles[turn].follow(legal, hand, live, led, best, points, last, partners)
                continue
            side = sides[taker]
            pips_taken[side] += pips
            if points:
                totals[side] += points
                if side == own_side:
                    self.won |= untaken ^ live
                if rules.peg and totals[side] >= rules.target:
                    break
            if not at_stake & live:
                if rules.game_point:
                    totals[max(self.from_eldest, key=pips_taken.__getitem__)] += 1
                break
            turn, untaken = taker, live
            points = pips = size = 0
            card = styles[turn].lead(hands[turn], live)
        self.cards_played += (live_at_first ^ live).bit_count()
