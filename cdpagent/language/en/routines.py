"""What is said to and by routines, and the words that a redesign adds without changing a label."""

from cdpagent.language.en.normalize import word_set

_IT = "(it|this|that)"
_RUN = "(run|rerun|replay|play|start|do|perform|execute|launch)"
_EACH = "((each|every) time [(i|you) run (it|this)|it runs]|whenever (it runs|i run it)|next time)"
_ASK = "(ask|prompt)"
_DONE = "(what (i|you|we) [just] did|(the|that) last (task|command)|(these|those) steps)"
_OWN = "[the|this|that|my] (routine|recording|macro)"
COMMANDS = {
    "record": "(start|begin) (recording [a [new] (routine|macro)]|a [new] (recording|routine))"
    "|record (a [new] (routine|macro)|this|what i do|my (steps|actions))"
    "|((start|begin) [recording]|record) a [new] (routine|macro) (called|named) {name}",
    "stop": "(stop|end|finish) [the] recording [[the|this] routine]"
    "|[im|i am] (done|finished) recording",
    "discard": "(cancel|discard|forget|abandon|delete) [the|this] recording"
    "|discard (the|this) routine",
    "unstep": "(forget|remove|delete|drop) (the last|that) step",
    "save": f"[(stop|finish) [recording] and] (save|keep) {_OWN}"
    " [as|(as|and (call|name) it) {name}]"
    f"|(stop|finish) recording and (save|call|name) [{_IT}] [as] {{name}}"
    "|((call|name) (the|this)|save [the|this]) routine {name}"
    f"|(save|keep|remember) ({_IT}|{_DONE}) as [a [new] routine [called|named]] {{name}}"
    f"|(save|keep|remember) [{_IT}|{_DONE}] as a [new] routine [(called|named) {{name}}]",
    "name": f"[stop and] save as {{name}}|(call|name) {_IT} {{name}}",
    "ask": f"[in {{name}}] {_ASK} [me] [for] [the|a|an] {{value}} {_EACH} [(in|for) {{name}}]"
    f"|[in {{name}}] ask [me] what the {{value}} is {_EACH}"
    f"|({_EACH}|always) {_ASK} [me] for [the] {{value}}"
    "|[in {name}] make [the] {value} a (parameter|variable)",
    "list": "(list|show [me]|what are|read) [all] [my|the] routines|(what|which) routines do i have"
    "|(what|which) routines are there",
    "show": "(show [me]|read|describe) [the|my] (routine {name}|{name} routine)"
    "|what does [the|my] (routine {name}|{name} routine) do",
    "rename": "rename [the|my] routine {name} to {value}|rename [the|my] {name} routine to {value}",
    "delete": "(delete|remove|forget) [the|my] (routine {name}|{name} routine)",
    "restore": "(restore|bring back) [the|my] (routine {name}|{name} routine)",
}
RUNNING = f"[{_RUN} [the|my]] [routine [called]]"
AFTER_NAME = "[routine] [again]"
WITH = "with|using|for|where"
JOINS = word_set("and with")
VALUE_FIRST = "{value} (as|for) the {name}"
BEFORE_PARAMETER = "[and] [with] [the|a|an]"
AFTER_PARAMETER = "[is|of|as|to|set to|equals|=]"
OWN_WORDS = word_set("routine macro")
THAT = word_set("that did last steps recording")
AND = r",? and (?:the )?|, (?:the )?"
THE_LAST = word_set("it this that value")

FILLER = word_set("a an the your my our this now please here required optional")
PROMPTS = word_set("enter type choose select pick yes is")
"""These open a label, and say nothing about its control."""
SUBMIT = word_set("submit")
"""It acts on its own form, so it means the same without the form's name."""
LINKS = word_set("of for as to")
ARROWS = "→›»>←‹«< "
QUALIFIERS = word_set("new old current previous other second all")
UNDOING = word_set("cancel close delete remove discard clear reset end stop leave")
"""What follows these says what is lost: "Close" is not "Close account"."""
NEUTRAL = word_set("changes details form number text field information info page item entry")
GOES_WITH = {"name": {"full"}, "add": {"new"}, "create": {"new"}, "mail": {"address"}}
ABBREVIATED = r"(?<=\w )(no\.|#)(?=\W*$)"
SAME = (word_set("submit send"), word_set("add create new"), word_set("next continue"))
UNITS = r"[$€£¥₹%]|(?-i:[A-Z]{3})|[dmy]{2,4}([-/. ][dmy]{2,4}){1,2}|\d+|[a-z]"
"""In brackets after a label, these are a unit, a format, a count or an access key."""
ACCOMPLISHED = (
    word_set("sent submitted received filed placed"),
    word_set("saved updated stored changed"),
    word_set("added created"),
    word_set("deleted removed"),
)
"""Each holds the words by which notices tell of one kind of success."""
SUCCESS = word_set("success successful successfully done complete completed")
PARTICIPLE = r"\w{2,}[^e]ed|sent|paid|made|done"
SETBACKS = word_set("""no not never cannot cant couldnt wasnt isnt didnt hasnt wont nothing failed
    rejected refused denied declined blocked cancelled canceled expired exceeded exceeds duplicate
    already unavailable draft pending partly partially but unless until""")
AGE = r"\b(\d+ ?|an? )[a-z]+\.? ago\b|\bjust now\b"
UNDER_WAY = r"(…|\.\.\.)$|^\w+ing\W*$|^Please wait"
VOLATILE = r"\bago\b|\b(just now|today|yesterday)\b|\d:\d\d"
PUTS_AWAY = "(close|dismiss) [this] [cookie] [banner|notice|message]|x|×|understood|i understand"
PUTS_AWAY += "|(ok|okay) [got it|thanks]|got it"
TAKES_COOKIES = "[i] (accept|agree|allow) [all] [cookies] [and (close|continue)]|that's (fine|ok)"

STARTED = "Recording. When you have finished, say “save the routine as”, and a name."
ALREADY = "I am already recording, and have {steps}."
NOT_RECORDING = "I am not recording. Say “start recording” first."
NOTHING_RECORDED = "Nothing has been recorded yet. Say “cancel the recording” to stop."
NOTHING_DONE = "I have no finished task to save. Do it once, or say “start recording”."
DISCARDED = "I have discarded the recording."
UNSTEPPED = "I have taken out the step “{step}”. The page is as it was left."
TOO_LONG = "A routine holds at most {most} steps, so I am recording no more."
NOT_RECORDED = "I cannot record {what} that is done by hand. Do that by a command."
UNNAMED = "a click on something without a name"
A_FILE = "the choice of a file"
A_CARD = "the choice of a card's details"
WHAT_NAME = "What shall I call the routine?"
STILL_RECORDING = "Nothing is saved yet, and I am still recording."
REPLACE = "There is already a routine called {name}. Replace it?"
SAVED = "Saved the routine {name}, with {steps}. Say “run {name}”."
MEANT = "Do you mean that for a routine? Say no for this page."
WILL_ASK = "I will ask for the {name} each time."
NO_SUCH_VALUE = "No step enters “{name}”. Enter it first, and then say that again."
WHICH_VALUE = "Several steps enter “{name}”: {labels}. Name one of them."
WHICH_ROUTINE = "Say which routine: “in expense report, ask me for the {name} each time”."
NONE_YET = "You have no routines. Say “start recording” to make one."
LISTED = "Your routines: {names}."
SHOWN = "{name} does this: {steps}."
RENAMED = "Renamed {name} to {new}."
DELETED = "Deleted {name}. Say “restore the routine {name}” to have it back."
RESTORED = "Restored {name}."
WOULD = "I would take that as a command about routines: {what}."
WOULD_RUN = "I would run {name}: {steps}."
NO_PARAMETER = "{name} takes {known}, and nothing called “{given}”."
NO_VALUES = "no values"
HEARD = "I heard “{value}” for the {name}. Is that right?"
HEARD_NAME = "Did you mean to run {name}?"
BLIND = "Step {number} clicks at a point, where I cannot tell what is. Shall I?"
REFUSED = "The page did not accept {name}."
WHAT_VALUE = "What is the {name}?"
WHAT_SECRET = "What is the {name} for {site}?"
NOT_A = "“{value}” is not {kind} for the {name}."
DATE = "a date (write it as 2031-04-05, or name the month)"
NUMBER = "a plain number (write it as 1200 or 1.2)"
DID_YOU_MEAN = "Step {number} is “{step}”, and I can't find just that. Shall I use {found}?"
WHICH = "Step {number} is “{step}”, and I am not sure which is meant. Which one? {options}."
KEEP_REPAIR = "That worked. Shall I keep the change in {name}?"
REPAIR_KEPT = "I kept the change."
FINISHED = "Finished {name}: {steps}."
STOPPED = "I stopped {name} at step {number} of {count}, “{step}”."
DONE_SO_FAR = "Done: {steps}."
EARLIER = "the first {count}"
NOTHING_SO_FAR = "No step was finished."
GONE = "That is not on the page."
NOT_CHOSEN = "Nothing else was chosen."
NO_VALUE = "The page does not state that value, or states it twice."
SECRET_VALUE = "That value is a secret, which no routine may copy."
NO_TAB = "There is no such tab."
SEVERAL_TABS = "Several tabs fit."
NO_START = "It has no address to start from."
PAGE_SAYS = "The page says: {text}"
OTHER_PAGE = "I did that, but it led to “{now}” and not to “{then}”."
NOT_SHOWN = "I did that, but the page did not show “{text}”."
NOT_FOLLOWED = "I did that, but the page did not respond as it did when it was recorded."
OPENING = "Opening the routine's page"
REFRESHING = "Reloading, to clear the last run's notice"
SEEKING = "Looking for {name}"
COOKIES = "Answering the cookie notice with {name}"
TAKE_COOKIES = "A cookie notice is in the way, with no button to refuse. Shall I press {name}?"
COOKIES_LEFT = "The cookie notice is in the way."
STEP = "step"
STEPS = {
    "click": "click {target}",
    "double": "double-click {target}",
    "right": "right-click {target}",
    "hover": "point at {target}",
    "type": "type {value} in {target}",
    "submit": "type {value} in {target}, and press Enter",
    "enter": "set {target} to {value}",
    "set_value": "set {target} to {value}",
    "select": "choose {value} for {target}",
    "select_text": "select text in {target}",
    "check": "tick {target}",
    "uncheck": "untick {target}",
    "press": "press {keys}",
    "drag": "drag {target} to {onto}",
    "upload": "give files to {target}",
    "point_at": "click at a point",
    "copy": "copy the {name}",
    "navigate": "go to {url}",
    "open_tab": "open a tab",
    "switch_tab": "switch to {tab}",
    "close_tab": "close the tab",
    "back": "go back",
    "forward": "go forward",
    "scroll_to": "scroll to “{text}”",
    "wait": "wait for “{text}”",
}
THE_VALUE = "the {name}"
FOR_ROW = "{label} for {row}"
IN_DIALOG = "{label} in a dialog"
IN_FRAME = "{label} in a frame from {site}"
IN_GROUP = "{label} in {group}"
