"""Opening a table, and its lobby."""

from bot.tables.table import Changed
from bot.ui.words import Sentence

TITLE, REMATCH_TITLE = Sentence("All Fives: take a seat"), Sentence("All Fives: rematch")
SEATS, HOST = Sentence("Seats"), Sentence("host")
INVITED = Sentence("{name} is invited: press Join to play, or Leave to decline")
PARTNERS = Sentence("Partners: **{first}** against **{second}**.")
HOW_MANY = Sentence("Two or three can play, or four as partners.")
BY_DM = Sentence("Hands come by DM, and My hand shows yours right here.")
QUICK, FULL, OTHER_LENGTH = (
    Sentence("Quick: to {target}"),
    Sentence("Full: to {target}"),
    Sentence("To {target}"),
)
LENGTH = Sentence("{length}, about {count} hand", "{length}, about {count} hands")
SLOW, CASUAL, HOYLE = Sentence("Slow"), Sentence("Casual"), Sentence("Hoyle")
ABOUT_HOYLE = Sentence("The host chooses these. Hoyle turns on all six, as the old books play it.")
CLOSES = Sentence("Closes {when} if idle.")
CHANGES = {
    Changed.JOINED: Sentence("{name} joined."),
    Changed.LEFT: Sentence("{name} left."),
    Changed.DECLINED: Sentence("{name} declined."),
    Changed.REMOVED: Sentence("{name} was removed."),
}
PRESS_START = Sentence("The players have changed, so press Start when you are ready.")
ASKED_AGAIN = Sentence("The terms have changed, so those who had accepted are asked again.")
A_COMPUTER = Sentence("A computer")
LEVEL = Sentence("Computers: {level}")
LEVELS = {
    "easy": Sentence("Makes a beginner's mistakes"),
    "normal": Sentence("Plays by sound rules of thumb"),
    "hard": Sentence("Thinks ahead, but never sees your cards"),
    "expert": Sentence("Thinks longest, and never sees your cards"),
}
JOINED, LEFT, STARTED = (
    Sentence("You have a seat."),
    Sentence("You have left the lobby."),
    Sentence("The game has started."),
)
IN_THE_REMATCH = Sentence("You are in the rematch, in {channel}.")
TERMS_CHANGED = Sentence("The host has changed the terms. To play on these, press Join in the lobby.")
TO_THE_LOBBY = Sentence("Go to the lobby")
THREAD_NAME = Sentence("All Fives with {name}")
OPENED_IN_THREAD = Sentence("**{name}** opened a table of All Fives in {channel}.")

NEEDS_SERVER = Sentence("That command needs a server. Use it in the channel where the lobby is.")
ONLY_COMPUTERS_HERE = Sentence(
    "In our DM you can play computers: `/fives new computers:1`. A game with friends needs a server."
)
BUSY = Sentence("I am too busy to open another game just now. Try again in a minute.")
BAD_TARGET = Sentence("Choose a target from {least} to {most}.")
NOT_A_PERSON = Sentence("Invite another person. To play against me, use `/fives new computers:1`.")
CANNOT_SEE = Sentence(
    "{name} can't see this channel, so could not answer an invitation here. "
    "Use a channel that you both can see."
)
TOO_MANY = Sentence("A table seats four, so there is room for {room} computers at most.")
STILL_GOING = Sentence("That game is still going. Its last message will offer a rematch.")
BUSY_THERE = Sentence("{channel} has another table now. Try again when it is free.")
THREAD_IN_THREAD = Sentence("A thread cannot hold another. Use that command in {channel}.")
NO_THREADS_HERE = Sentence(
    "I can start a thread only in an ordinary text channel. Leave out `thread` to play here."
)
THREAD_FAILED = Sentence("Discord would not start a thread. Try again, or leave out `thread` to play here.")
