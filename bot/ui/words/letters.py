"""What a tournament tells one person, and the club's role. A lock screen shows nothing but these words."""

from bot.ui.words import Sentence

TO_THE_CHANNEL = Sentence("Go to the tournament")
SOON = Sentence(
    "**{tournament}** in {channel} starts {when}. You are entered: be ready to play, or press Leave."
)
NOW_OPEN = Sentence("**{tournament}** is open. Press Play on its post in {channel}.")
MOVED = Sentence("**{tournament}** in {channel} now starts {time}, {when}. You are still entered.")
PUT_OFF = Sentence(
    "**{tournament}** in {channel} was interrupted, because I was down. It goes on {time}, {when}."
)
TOO_FEW = Sentence("**{tournament}** in {channel} was called off, because too few took part.")
CANCELLED = Sentence("**{tournament}** in {channel} was cancelled by a moderator.")
WEEK_CANCELLED = Sentence("**{tournament}** in {channel} was cancelled by a moderator, for this week only.")
SERIES_CANCELLED = Sentence(
    "**{tournament}** in {channel} was cancelled by a moderator. It will not be held again."
)
SERIES_LAPSED = Sentence(
    "Too few took part in **{tournament}** in {channel} for two weeks running, so it will not be held again."
)
CLOSE_MOVED = Sentence("**{tournament}** in {channel} now closes {time}, {when}.")
CLOSED_EARLY = Sentence("**{tournament}** in {channel} was closed early by a moderator.")
REMOVED = Sentence("A moderator removed you from **{tournament}** in {channel}.")
TITLE_LOST = Sentence(
    "The standings of **{tournament}** in {channel} have changed, and you are no longer the champion."
)
CHAMPION = Sentence("🏆 You are the champion of **{tournament}** in {channel}.")
AFTER_ROUND = Sentence("**{tournament}**, round {round} of {rounds}")
DEALS_LEFT = Sentence("**{tournament}** in {channel} closes {closes}. A deal that you leave scores nothing.")
NEW = Sentence("**{tournament}** starts {time}. Press Join on its post.")
NEW_DUPLICATE = Sentence("**{tournament}** opens {time}. Press Play on its post, and play when you like.")
BEGAN = Sentence("**{tournament}** began {time}.")
LAST_CALL = Sentence("**{tournament}** starts {when}. There is still time to join.")
