"""What is meant to notify. Each says what has happened and where, as a lock screen shows nothing else."""

from typing import NamedTuple

from bot.ui.words import Sentence


class News(NamedTuple):
    push: Sentence  # by DM
    mention: Sentence  # in the channel, after "@name, "


def _push_only(push: Sentence) -> News:
    return News(push, push)


BEGUN = _push_only(Sentence("All Fives in {channel}: your game has begun."))
OVER = _push_only(Sentence("All Fives in {channel}: your game is over."))
YOUR_TURN = News(
    Sentence("All Fives in {channel}: it is your turn."), Sentence("your turn in All Fives · due {when}")
)
PAUSE_ASKED = News(
    Sentence("All Fives in {channel}: {asker} asks to pause the game."),
    Sentence("in All Fives {asker} asks to pause the game."),
)
RESUMED = News(
    Sentence("All Fives in {channel}: play has resumed, and your clock is running."),
    Sentence("in All Fives play has resumed, and your clock is running."),
)
NO_DMS = Sentence("I can't send you DMs, so play All Fives here: My hand shows your cards to you alone.")
INVITED = Sentence("{name} invites you to a game of All Fives in {channel}. Press Join in its lobby.")
INVITED_AGAIN = Sentence(
    "{name} invites you to a rematch of All Fives in {channel}. Press Join in its lobby."
)
DECLINED = Sentence("{name} declined a game of All Fives in {channel}.")
DECLINED_AGAIN = Sentence("{name} declined a rematch of All Fives in {channel}.")
VOIDED = Sentence("A moderator voided game {game} of All Fives ({names}). It no longer counts.")
DMS_OFF = Sentence("Your DMs are off. Press My hand in {channel} to see your cards.")
LOOK_BELOW = Sentence("Done. Look just below.")
