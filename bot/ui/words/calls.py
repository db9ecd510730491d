"""What is meant to notify. Each says what has happened and where, as a lock screen shows nothing else."""

from bot.ui.words import Sentence

# {news} is one of the sentences below, or the game's result.
IN_CHANNEL, IN_DM = Sentence("All Fives in {channel}: {news}"), Sentence("All Fives: {news}")
BEGUN, BEGUN_YOUR_TURN = (
    Sentence("Your game has begun."),
    Sentence("Your game has begun, and it is your turn."),
)
YOUR_TURN = Sentence("{last_move} It is your turn.")
REMINDER = Sentence("It is still your turn, and half your time is gone.")
PAUSE_ASKED = Sentence("{asker} asks to pause the game.")
RESUMED = Sentence("Play has resumed, and your clock is running.")

NO_DMS = Sentence("I can't send you DMs, so play All Fives here: My hand shows your cards to you alone.")
INVITED = Sentence("{name} invites you to a game of All Fives in {channel}. Press Join in its lobby.")
INVITED_AGAIN = Sentence(
    "{name} invites you to a rematch of All Fives in {channel}. Press Join in its lobby."
)
ASKED_AGAIN = Sentence(
    "The terms of the rematch in {channel} have changed. Press Join in its lobby to accept."
)
DECLINED = Sentence("{name} declined a game of All Fives in {channel}.")
DECLINED_AGAIN = Sentence("{name} declined a rematch of All Fives in {channel}.")
VOIDED = Sentence("A moderator voided game {game} of All Fives ({names}). It no longer counts.")
DMS_OFF = Sentence("Your DMs are off. Press My hand in {channel} to see your cards.")
