"""Pieces that several templates share, and the words around and between commands."""

MACROS = {
    "click": "(click|clique|press|tap|hit|push) [on]",
    "choose": "select|choose|pick|go (with|for)|opt for",
    "go": "(go|navigate|head|take me|get me|bring me|jump|switch|move|skip|pop|hop|flip) "
    "[on] [over|back|straight] to|go into",
    "open": "open [up]|<go>|(bring|pull|call) up|(show|give) me|show|visit|view|see|display"
    "|look at|(have|take) a [quick] look at|browse",
    "type": "type [in|out]|enter|write [in|down]|input|put [in|down]|key in|fill in|insert",
    "set": "set|change|update|switch|move|adjust|turn|put|bring|bump|edit",
    "into": "in|into|in to|inside|as|for|under|on|onto",
    "tick": "tick [off]|check [off]|mark",
    "untick": "untick|uncheck|deselect|unselect|unmark|un-tick|un-check|un (tick|check)",
    "on": "(turn|switch|toggle|flip|put|flick) on|enable|activate",
    "off": "(turn|switch|toggle|flip|shut|flick) off|disable|deactivate",
    "search": "search [up]|look up|lookup|(do|run|perform) a [quick] search",
    "page": "(the|this) [current|whole] (page|site|screen)",
    "this": "it|this|that",
    "item": "<this>|(the|this) (issue|ticket|task|bug|note|card|order|item|page|post|email)",
    "what_is": "what's|what is|what are",
    "popup": "[the|this|that] (dialog|dialogue|popup|pop up|pop-up|modal|alert|prompt|overlay"
    "|[print] preview|print (dialog|dialogue|window))"
    " [box|window]",
    "new_tab": "[a|another] (new|separate|fresh|blank) [browser] tab|another tab",
    "player": "it|this|[the|this] (video|audio|sound|music|player|playback|clip|song|movie)",
    "basket": "[the|my] [shopping] (cart|basket|bag|trolley|order)",
    "want": "i (want|need|fancy|prefer)|i'd (like|love|prefer|rather have)|i would (like|prefer)"
    "|we (want|need)|we'd like|(give|get) me|let's (have|do|get)|(can|could) (i|we) (have|get|do)",
    "take": "(i'll|we'll) (take|have|get|do|go (with|for))|i will (take|have)",
    "wish": "<want>|<take>",
    "there_are": "there (are|will be)|there'll be|there's",
    "thanks": "thanks [a lot|very much|so much]|thank you [very much|so much]|cheers|ta",
    "along": "back|on|over|down|up",
    "entry": "task|todo|to-do|to do|item|entry|reminder",
    "sign_in": "log [me] (in|on)|login|sign [me] in",
    "saying": "saying|that says|with the (text|words|message)|and say|to say",
    "called": "called|named|titled",
    "moment": "a (moment|second|sec|minute|bit)|one (moment|second|sec)",
}

HESITATION = frozenset(("um", "umm", "uh", "uhh", "er", "erm", "uhm", "hmm", "mm", "ah"))

# With no pause between them, these are one word.
JOINED = ("right", "click")

LEAD_IN = (
    "please|ok|okay|alright|all right|right|so|well|now|hey|hi|oh|yeah|yes|yep|just|and|then|also"
    "|first|next|finally|kindly|quickly|actually|great|good|fine|cool|perfect|sure|sorry|anyway"
    "|(can|could|would|will) you|you can|do me a (favour|favor) [and]"
    "|if you (could|would)"
    "|would you be (able|so (kind|good) as|(kind|good) enough) to|be a (dear|love) and"
    "|(i|we) [only|just] (want|need|would like) [you] to"
    "|(i'd|we'd) (like|love) [you] to|i wanna|i'll|i will"
    "|(i'm|i am) (going|ready) to|let's|let us|let me|go ahead and|go on (and|then)|go and|time to"
    "|it's time to|try (to|and)|help me|make sure (to|you)|be sure to|i think|i guess|you know"
    "|don't forget to|i have to|i've got to|while you're (there|at it)|find and|this time"
    "|(i'm|i am|we're|all) (done|finished|ready)|that's (it|all|everything)|done"
)
# With no pause after it, one of these may begin a name: "next step", "first name".
ALSO_NAMES = "first|next|right|good|great|fine|cool|perfect|now|well|sure|yes|time to|done"
# The command after one of these may be only a question.
TENTATIVE = "(can|could|may) (i|we)|maybe|perhaps|how about|why (not|don't (you|we))|i'd better"
TRAILING = (
    "please|<thanks>|for me|[right] now|if you (can|could|would|don't mind)|(would|will|can|could)"
    " you|then|as well|too|instead|ok|okay|i think|i guess|real quick|quickly|yeah|actually"
    "|when you can|straight away|right away|mate|this time|for now|when [you're] (done|finished)"
    "|(that would|that'd) be (great|good|lovely)"
)
THE_HEADING = "[the|this] [page|page's|main] (heading|title|headline)"
AFTERTHOUGHT = "first"  # more often part of a name or a date
JOINTS = {
    "then": "[and] (then|after that|afterwards)|and (next|finally)|>|→|followed by",
    "and": "and [also]|as well as|but",
    "reason": "because|cause|since|so [that]|as",
}
NEGATION = (
    "[no] (don't|do not|never|not|better not)|(i|we) (don't|do not|didn't|did not|wouldn't|won't)"
    "|i'd rather [you] not|no need to|there's no need to|you (mustn't|shouldn't|needn't)"
)
# After one of these, the words that follow replace what came before.
REPAIR = (
    "no wait|wait no|no sorry|sorry no|actually no|no actually|[no|sorry] i (mean|meant)"
    "|never mind|(scratch|scrap) that|or rather|[no|sorry|actually|wait] make (that|it)|not yet"
)
# These do so only after a pause, and never in text to type.
PAUSED_REPAIR = "sorry|actually|correction|[oh|ooh|or] (no|wait|hang on|hold on)|oops|rather"
ABOUT_THE_LAST = "(no|nope|oops) [no|wait|sorry]"  # "no, I meant Sam" repairs an earlier utterance
TYPING_REPAIR = "no wait|no sorry|actually no"
# With no pause after it, this is more often a word of the command: "tea, no sugar".
ALSO_A_WORD = "no|wait"
REQUEST = (
    "<wish>|please|(can|could|would|will) you|(can|could|may) (i|we|they)|let's|need to|have to"
    "|(where|how) do i"
)
CONDITION = "when|until|as long as|so long as|in case|as soon as"
WHETHER = "(see|know|check|ask) if"
ADDS_A_FACT = "with|for|in|on|at|while"
THEREFORE = "so"
AND, THEN, ON, ON_OR_OFF = "and", "then", "on", "on|off"
RENAMING, RENAME = "(change|edit|update) the name of", "rename"
POSSESSIVE = r"(.+?)(?:['’]s|(?<=s)['’])"
IN_A_LIST = "in (the|this|my) [{word}] (list|table|sidebar) [of {name}]"
THIS = "this"
MEANT = "i (mean|meant|said)"
CORRECTING = f"(no|nope) [{MEANT}]"
NTH = "[the|number|option] {value} [one|option]"
REPAIR_LEAD_IN = "it's|it is|make (it|that)"

SUPERLATIVES = {
    "cheapest": "cheapest|least expensive|lowest priced|lowest-priced|most affordable|cheaper",
    "dearest": "dearest|most expensive|priciest|highest priced|highest-priced",
    "best rated": "(best|top|highest) (rated|reviewed|rating)|best-rated|top-rated|highest-rated",
    "worst rated": "(worst|lowest) (rated|reviewed|rating)",
    "latest": "latest|newest|most recent",
    "oldest": "oldest",
}
UNDER = "[that's|that is|that are|costing|for] (under|below|less than|cheaper than) {number}"
OVER = "[that's|that is|that are|costing|for] (over|above|more than) {number}"
EXCEPT = (
    "except [for]|but not|but|apart from|other than|rather than|(that|which) (isn't|is not)"
    "|that's not"
)
EVERY = "(all|both|every|each) [of]|everything|everyone"
BOTH = "both"
NUMBERED = "[the] (number|label|no) {number}"
FROM_END = "from the (bottom|end)"
FROM_START = "from the top|down|in the (list|table)"
AFTER = "[just|right|directly] (after|below|under|underneath|following)"
BEFORE = "[just|right|directly] (before|above)"
# Longer ways to say a preposition.
PREPOSITIONS = {
    "beside": "next to|to the (right|left) of|that belongs to|belonging to",
    "regarding": "(that|which) (says|reads|mentions|contains)|saying|mentioning|containing"
    "|called|named|titled|labelled|labeled|[that] (starts|begins|starting|beginning) with",
    "by": "(sent|posted|written|opened|created) by|sent from",
    "to": "(sent|addressed|assigned) to",
}
