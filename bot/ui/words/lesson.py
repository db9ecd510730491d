"""The lesson. It is read on a phone, so a step has 45 words at most."""

from bot.ui.words import Sentence

LEARNER, TEACHER = Sentence("You"), Sentence("Teacher")
HEADING = Sentence("Step {step} of {steps}: {title}")
MISSED = Sentence("That is allowed, but try it this way first.")
NEXT, BACK = Sentence("Next"), Sentence("Back")
AGAIN = Sentence("Start again")
# A title and a text for each step. A blank such as {TH} is that card, and {led} is the teacher's lead.
STEPS = (
    (
        Sentence("The idea"),
        Sentence(
            "A **trick** is one card from each player. To **lead** is to play its first card. The highest "
            "card of that suit takes the trick.\nOne suit is special, and called **trumps**. Its cards beat "
            "all others."
        ),
    ),
    (
        Sentence("What scores"),
        Sentence(
            "Only six trumps score, for whoever takes them in a trick:\n"
            "Ten **10** · Five **5** · Ace **4**\nKing **3** · Queen **2** · Jack **1**\n"
            "They rank as usual, ace high, so the ten and five are easily caught."
        ),
    ),
    (
        Sentence("Begging"),
        Sentence(
            "The turned {8S} proposes spades as trumps, and you hold none. You could *stand* and accept "
            "that. Or *beg*: the dealer must then give you a point or find new trumps. **Press Beg.**"
        ),
    ),
    (
        Sentence("Leading"),
        Sentence(
            "The dealer *ran the cards*: three more each, and {7H} turned up, so hearts are trumps. You "
            "play first. Risk nothing yet: **lead a low club.**"
        ),
    ),
    (
        Sentence("Following suit"),
        Sentence(
            "The teacher's {JC} took that trick, worth nothing. The taker leads next: {led}. You must follow "
            "with the same suit if you can. **Play a diamond.**"
        ),
    ),
    (
        Sentence("Trumping"),
        Sentence(
            "The teacher won again, and leads {led}. You have no spades, so you may play anything. You play "
            "last, so nothing can catch your five. **Trump with** {5H} for 5 points."
        ),
    ),
    (
        Sentence("Catching the ten"),
        Sentence(
            "Those 5 points are yours. You have not seen {TH} yet. If it is the teacher's only heart, a "
            "heart lead forces it out. **Lead** {AH} and see."
        ),
    ),
    (
        Sentence("Finishing"),
        Sentence(
            "Your ace scored 4 and caught 10 more. No scoring trump is left, so nothing can change the "
            "points. Whenever that is so, one tap skips the rest. **Press Finish hand.**"
        ),
    ),
    (
        Sentence("Answering a beg"),
        Sentence(
            "Now you deal, and the teacher begs. Your {AD}, {KD} and {TD} score 17 if diamonds stay trumps. "
            "Running the cards would change trumps. Keeping them costs one point: **press Give 1 point.**"
        ),
    ),
)
YOU_LEAD = Sentence("You took that trick. **Lead any card.**")
YOU_FOLLOW = Sentence("The teacher took that trick, and leads {led}. **Follow suit.**")
YOU_CANNOT_FOLLOW = Sentence(
    "The teacher took that trick, and leads {led}. You cannot follow: **play any card.**"
)
LAST_CHOICE = Sentence("The last trick will play itself.")

RECAP_TITLE = Sentence("That's All Fives")
RECAP = Sentence(
    "You scored **{points}**. Remember:\n"
    "- Only trumps score: ten 10, five 5, ace 4, king 3, queen 2, jack 1.\n"
    "- Follow suit if you can.\n"
    "- Beg with poor trumps. Give with good ones.\n"
    "- In your first game, {target} points win."
)
