"""Wordings that rules share, in the notation of `pattern`."""

from cdpagent.planners.direct.language.phrase import word_set

WORDINGS = {
    "click": "(click|left click|left-click|single click|tap|press|hit|push) [on|at|onto]",
    "choose": "select|choose|pick",
    "open": "open up|open|follow|activate|launch|view|visit|try|see|[take a|have a] look at",
    "go": (
        "(go|navigate|head|browse|take me|bring me|jump|switch|move|proceed) [over|on|back] to"
        "|goto|visit|load|open up|open|bring up|pull up"
    ),
    "type": "(type|enter|write|put|key|fill) [in|out]|input|insert|dictate",
    "into": "into|in to|in|inside|onto|on|to|for|as|under",
    "set": "set|change|update|switch|adjust|make|put|move|slide|drag|turn",
    "tick": "(tick|check) [off|on]|enable|(turn|switch|toggle) on|mark|opt in to|opt into",
    "untick": (
        "untick|uncheck|un tick|un check|deselect|unselect|unmark|disable|deactivate"
        "|(turn|switch|toggle) off|opt out of"
    ),
    "search": "(do|run|perform|make) a search|search|look up|lookup|look|query",
    "find": "find|locate|look for|spot|identify",
    "show": "(show|tell|give) [me]|display",
    "page": "[the|this|that] [current|whole|entire] (page|webpage|web page|screen|window|site)",
    "replying": "reply|respond|comment",
    "owned": "(the|my) {_}",
    "section": "{_} (section|heading)",
    "fact": "(if|whether|when|where|who|how|what) {_}",
    "home": "home",
    "search_place": "(this|the) (site|website|store|shop)|{_} (box|bar|field)",
    "bare_key": "enter|escape|tab|backspace|(control|ctrl|command|alt|shift) {_:keys}",
    "state": "on|off",
    "this": "it|this|that|this one|that one",
    "times": "once|twice|thrice|{_:number} (times|pages|steps|screens|page|step|screen|time)",
    "direction": "up|down|left|right|upwards|downwards|upward|downward",
    "little": "[just] [by] a [little|tiny|small|wee] (bit|little|touch|tad|amount)|slightly",
    "lot": "a lot|a long way|lots|way more|far|a whole lot",
    "end": "top|bottom|beginning|start|end",
    "amount": "<little>|<lot>|[by] (<times>|[half] a (page|screen))",
    "definite": "(the|this|that) {_}",
    "media": (
        "[the|this|that|my] (video|audio|song|music|track|clip|movie|film|podcast|episode|player"
        "|playback|sound|recording)|it|this|that"
    ),
    "cheapest": "cheapest|least expensive|(lowest|best) (price|priced|cost)|lowest-priced",
    "dearest": "dearest|priciest|costliest|most expensive|highest (price|priced)|highest-priced",
    "best_rated": (
        "(best|top|highest) (rated|reviewed|rating|ratings|reviews)|most stars"
        "|best-rated|top-rated|highest-rated"
    ),
    "worst_rated": "(worst|lowest) (rated|reviewed|rating|reviews)|worst-rated|lowest-rated",
    "comparison": (
        "[{_}] (<cheapest>|<dearest>|<best_rated>|<worst_rated>) [{_}]"
        "|[{_}] (under|below|over|above|than|at most|at least|up to) {_:money} [{_}]"
    ),
    "carrying_verb": "add|put|save|move",
    "destination": "(to|in|into) [the|my] {_:word} [list|cart|basket|bag]|for later",
    "other": "the (other|next|previous) one",
    "question": (
        "(what|what's|when|when's|where|where's|who|who's|why|how|which) {_}"
        "|(is|are|does|did|was|were|has) {_}"
        "|(do|have|can|will) (there|it|this|they|the|i|you|we) {_}"
    ),
    "asked": "(if|whether) {_}|<question>|the {_} (policy|price|hours|cost)",
    "judged": "good|nice|decent|cheap|great|suitable|better|cheaper|reliable|affordable|similar",
    "to_compose": (
        "(something|anything|whatever|the same) [{_}]|<this>"
        "|(a|an|any) {_:word} (that|which|starting|beginning|ending) [{_}] {_:quoted} [{_}]"
        "|(a|an|some|any) (<judged>|random|valid|strong|polite|short|brief|funny|friendly) {_}"
    ),
    "undoing": "unlike|unstar|unpin|unsave|unfavorite|unfavourite|unbookmark|unflag",
    "following": "only|just|[all [of]] (the following|these) [{_:word}]",
    "done": "done|complete|completed|finished",
    "moment": "(a|one) (second|sec|moment|minute)",
    "what_is": "what's|what is|what are|what was|what're",
    # Said around a command without changing it.
    "opening": (
        "please|kindly|ok|okay|alright|all right|right|so|well|now|hey|hi|oh|yeah|yes|just|and"
        "|then|next|first|firstly|finally|lastly|also|actually|maybe|quickly|simply|after that"
        "|afterwards|computer|go ahead and|try to|try and|let's|let us|let me|help me"
        "|(can|could|would|will) (you|we) [possibly]|can i|be sure to|make sure (to|you)"
        "|your (task|job|goal) is to|you (need|have) to|you must|remember to"
        "|to (finish|begin)"
        "|(i|we) (want|need|would like|wish) [you] to|i'd like [you] to|i wanna|you (can|should)"
        "|when (you're|you are|that's|that is|it's) (done|finished)|when (done|finished)"
        "|(when|once|after) the (dialog|popup|pop up|menu|list|form|page|suggestions)"
        " (appears|appear|opens|loads|shows up|pops up|is open|has loaded)"
    ),
    "courtesy": (
        "please|for me|instead|if you (can|would|could|don't mind)|(would|will|can|could) you"
    ),
    "thanks": "(thanks|thank you|cheers) [very much|so much|a lot]",
    "closing": "<thanks>|now|right now|too|as well|again|first|then|real quick"
    "|(when|once) [you're|you are] (done|finished)|afterwards",
    "negation": (
        "don't|do not|never|no need to|not|(you|i|we) (shouldn't|mustn't|can't|won't|didn't)"
        "|(you|i|we) (should|must|will|do|did|would) not|(i|we) don't|i'd rather not|avoid"
    ),
    "retraction": (
        "[no|oh|actually|wait] [no|wait|actually] (never mind|nevermind|forget it|forget that"
        "|cancel that|don't|do not|don't do (it|that))|no wait|wait no|actually no|just kidding"
    ),
}

# What a recogniser writes, and the command word that was said.
HEARD_FOR = {
    "clique": "click",
    "clik": "click",
    "klick": "click",
    "clicked": "click",
    "tic": "tick",
    "cheque": "check",
    "czech": "check",
    "chose": "choose",
    "chews": "choose",
    "right": "write",
    "rite": "write",
    "scrawl": "scroll",
    "skroll": "scroll",
    "clothes": "close",
    "reed": "read",
    "paws": "pause",
    "fined": "find",
    "phil": "fill",
    "paced": "paste",
    "weight": "wait",
    "knew": "new",
    "sight": "site",
    "paige": "page",
    "foreword": "forward",
    "four": "for",
    "fore": "for",
    "two": "to",
    "too": "to",
    "2": "to",
    "inn": "in",
}

# Verbs that pages put on their controls: "like Maria's post" looks for a Like.
CONTROL_VERBS = word_set("""
    accept activate add agree allow apply approve archive assign attach ban bid block book
    bookmark buy call cancel checkout claim clone close comment compare compose confirm connect
    contact continue copy create deactivate decline decrease delete deny deploy discard disconnect
    dislike dismiss donate downgrade download downvote duplicate edit embed empty enrol enroll
    erase exit export favorite favourite filter finish flag follow forward freeze generate heart
    hide ignore import increase install invite join leave like lock log login logout manage mark
    merge message modify move mute order pay pin place play post preview print publish rate
    reactivate redeem refill refund refuse register reject remove rename renew reopen reorder
    reply report repost request reschedule resend reserve reset resolve respond restart restore
    resume retry retweet revert revoke rsvp run save schedule send share sign signin skip snooze
    sort star start stop submit subscribe suspend sync track transfer translate trash unarchive
    unassign unblock unflag unfollow unfreeze unfriend uninstall unlike unlink unlock unmute unpin
    unpublish unsave unstar unsubscribe update upgrade upvote verify view vote watch withdraw
    write
""")

# Verbs that, after "and", begin a new command even where free text could run on.
FIRM_VERBS = word_set("""
    click tap press hit scroll submit select choose pick tick untick uncheck open type enter
    search set zoom reload refresh navigate
""")

# Requests that no rule covers. They must not vanish into the text of a search.
OTHER_REQUESTS = (
    "(tell|show|give|send|email|text|find|get|buy|book|order) (me|us|it|them)"
    "|(summarise|summarize|explain|compare|translate|book|buy|order|find|check|see|work out)"
    " (the|a|an|what|which|whether|if|how|my|one|some|it|them|prices)"
)

# Requests for judgement, or for other sites. A rule may fit their first words, and must not run.
OPEN_ENDED = (
    "(summarise|summarize|explain|recommend|suggest|analyse|analyze|research|work out|figure out"
    "|proofread|rewrite|rephrase) [{_}]"
    "|(find|get|show|buy|book|order|compare|check|look|see|is|are|can|could|where|what|does|do)"
    " [{_}] ((anywhere|somewhere) else|elsewhere|(other|another|different|competing)"
    " (site|sites|website|websites|store|stores|shop|shops|retailers|sellers)) [{_}]"
    "|(find|get|buy|book|order|look for) [me|us] ((a|an|some) <judged>|something|the best"
    " {_:unmeasured}) [{_}]"
    "|what (does|do) (this|that|the|these) [{_}] (show|mean)"
    "|(should i|is (it|this|that) (worth|any good|a good)|which [{_}] (is better|should i)"
    "|which [{_}] is best {_:unmeasured}"
    "|what do you (think|recommend|suggest)|what's the difference) [{_}]"
    "|which [{_}] is best"
)
