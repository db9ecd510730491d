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
CHAMPION = Sentence("🏆 You are the champion of **{tournament}** in {channel}.")
AFTER_ROUND = Sentence("**{tournament}**, round {round} of {rounds}")
DEALS_LEFT = Sentence("**{tournament}** in {channel} closes {closes}. A deal that you leave scores nothing.")
NEW = Sentence("**{tournament}** starts {time}. Press Join on its post.")
NEW_DUPLICATE = Sentence("**{tournament}** opens {time}. Press Play on its post, and play when you like.")
LAST_CALL = Sentence("**{tournament}** starts {when}. There is still time to join.")
