"""What the direct planner says."""

import textwrap
from collections.abc import Sequence

OKAY = "Okay."
WONT = "Okay, I won't."
CALLED_OFF = "All right, I have not done that."
NOT_UNDERSTOOD = "I did not understand that."
UNKNOWN_WORDS = "I can't place {words} on this page."
REST_UNKNOWN = "I did not understand {words}, so I did none of it."
NOTHING_AWAITED = "There is no question to answer and nothing to stop, so I did nothing."
TRY = "You could say “{example}”."
CANNOT_JUDGE = "I can't judge a condition without a language model, so I did nothing."
UNSUPPORTED = "That is a command of the browser's own, and I can't give it."
TOO_LONG = "That is over {limit:,} characters, which is more than I take in one command."
TOO_MANY_COMMANDS = "That is more than {limit} commands. Give me fewer at a time."
TOO_MANY = "That is {count} of them, which is more than I do at once."
PAGE_IS_CUT = "This page is too large for me to see all of them."
LIST_IS_PARTIAL = "This list shows only some of its rows at a time, so I cannot see all of them."
NO_SUCH_NUMBER = "Nothing has the number {number}."
ONLY_SO_MANY = "I see only {count} of those."
ITEM_LACKS_IT = "That one has no such control."
NO_SUCH_OFFER = "I see nothing like that with such a price or rating."
DISABLED = "{name} is disabled."
READ_ONLY = "{name} can't be changed."
NOT_AN_OPTION = "{value} is not among the options of {name}."
NOT_A_VALUE = "{value} is not a value for {name}."
OUT_OF_RANGE = "{name} goes from {low:g} to {high:g}."
UNCLEAR_NUMBER = "I can't tell which number {value} is. Say it another way."
NOT_STORED = "No {name} is stored for this site. Store one in the settings."
WOULD_SHOW = "{name} would show it, so I did not type it there."
NO_DETAIL = "I have no {name} saved for you."
NOT_ON_PAGE = "I can't find {words} on this page."
NOTHING_TO_CLOSE = "I can't find anything to close on this page."
NO_SUCH_TAB = "I can't find such a tab."
ONLY_TAB = "This is the only tab."
NOTHING_EARLIER = "There is nothing to repeat."
ALREADY = "{names} {verb} already {state}."
A_DIALOG = "A dialog is open: {text}"
PAGE_SAYS = "The page says: {text}"
ONE_OF = "{name} {at} of {count}"
ARRIVED = "Now on {title}."
DOWNLOADED = "Downloaded {name}."
DOWNLOADING = "Downloading {name}."
STILL_LOADING = "The page is still loading."
THAT = "that"

RELEASED = "Turned off {name}."
DID_YOU_MEAN = "Did you mean {what}?"
TYPE_THE_WORDS = "Shall I type the words {value} in {name}? If not, tell me what to put."
SEARCH_THE_WEB = "I can't find {words} on this page. Shall I search the web for it?"
WHICH = "Which one?"
WHICH_OF = "{label}: which one?"
AND_MORE = "; or name another"
AGAIN = "I did not get that."
YES_NO = ("Yes", "No")

HEARD = "I heard {text}."
HEARD_NOTHING = "I have heard nothing yet."
IS_THAT_RIGHT = "I heard {text}. Is that what you said?"
WHAT_IS_THE = "What is the {noun}?"
LEFT_OUT = "I left the {noun} out. You can type it in the bubble instead."
WHY = {
    "Act": "I took {heard} to mean {what}{because}.",
    "Confirm": "I asked because {heard} was only a guess at {what}{because}.",
    "Choose": "I asked because {heard} fitted {count} things equally well.",
    "HandOver": "I passed {heard} to the language model, as I did not understand all of it.",
    "Refuse": "I did nothing for {heard}. {reason}",
}
BECAUSE = ": {word} was {evidence}"
NO_EVIDENCE = "not on the page"

WOULD = "Without acting: {what}."
WOULD_ASK = "Without acting: I would ask whether you meant {what}."
WOULD_ASK_WHICH = "Without acting: I would ask which of {count} you meant."
WOULD_HAND_OVER = "Without acting: I would pass that to the language model."
WOULD_DICTATE = "Without acting: dictation is on, so I would type that."

NUMBERS_ON = "I numbered {count}. Say a number."
NUMBERS_OFF = "The numbers are off."
SUGGESTIONS = "You can say {examples}."
EXAMPLES = {
    "click": "click {name}",
    "tick": "tick {name}",
    "untick": "untick {name}",
    "choose": "choose {option} for {name}",
    "type": "type … in {name}",
    "search": "search for …",
    "form": "fill out this form",
    "cheapest": "which is the cheapest?",
    "results": "open the first result",
    "video": "play the video",
    "audio": "play the audio",
    "scroll": "scroll down",
}
ANYWHERE = ("show numbers", "read this page")
WITH_NO_PAGE = ("go to example.com", "search the web for the weather", "next tab")

DICTATING = "Dictating into {name}. Say “stop dictation” when you have finished."
DICTATION_OFF = "Dictation is off."
DICTATION_NOT_ON = "Dictation was not on."
FIELD_GONE = "The field you were dictating into has gone, so dictation is off."
NO_SECRET_DICTATION = "I don't take dictation into {name}, as it holds a secret."
ONE_LINE = "The cursor is not in a field that takes several lines."
NOTHING_TYPED = "I have typed nothing that I could take back."
TEXT_CHANGED = "The text has changed since I typed it, so I left it."
TAKING_BACK = "Taking that back"
SCRATCHED = "Scratched."

NO_TEXT = "This page has no text to read."
END_OF_PAGE = "That is the end of the page."
MORE_TO_READ = " Say “keep reading” for more."
THIS_IS = "This is “{title}”."
THIS_IS_ON = "This is “{title}”, on {site}."
IT_SAYS = "It says: “{text}”"
HEADINGS = "Its headings include {names}."
IT_HAS = "It has {counts}."
NO_RESULTS = "I can't find a list of results on this page."
NO_ANSWER = "I found nothing about that on this page."
NO_ANSWER_IN_PART = "I can see only part of this page, and found nothing about that there."
CLOSEST = "The closest I found is: “{text}”"
HOLDS = "{name} holds “{value}”."
IS_EMPTY = "{name} is empty."
IS_STATE = "{name} is {state}."
IS_SECRET = "I never read out {name}."
WINNER = "{what} is the {best}."
PRICED, RATED = "at {}", "at {:g} out of 5"
HIGHLIGHTING = "Highlighting it"
FIND_FIRST = "Say “find” and some words first."
WAIT_LIMIT = "I can wait for up to {limit} seconds."
WAITED = "Waited {time}."
NO_SEARCH_BOX = "This page's search button showed no box to type in."

NO_FORM = "I can't find such a form on this page."
NO_SUBMIT = "I see no button that submits this."
FILLED = "I filled in {count}{saved}."
NOTHING_FILLED = "I changed nothing in the form."
FROM_DETAILS = ", {names} from your details"
SUBMIT_NOW = "{summary} Shall I go on to {name}?"
NOT_SUBMITTED = "The form is filled in, and not submitted."
FORM_REFUSED = "The page did not accept the form. {faults}"
FORM_STOPPED = "I stopped filling in the form. Nothing was submitted."
MARKED_WRONG = "The page marks it as wrong"
NEXT_CHOICE = "the next choice"
FORM_WITH = "the form with {name}"
ASK_TICK = "Tick “{name}”?"
ASK_VALUE = "What shall I put for {name}?"
SKIP = "Skip"
ANSWER_OR_SKIP = "Answer, or say skip or cancel."
SAY_TYPE_FIRST = "To leave the form, say cancel. To put in those words, say “type” first."
NOT_A_CHOICE = "That is not one of the choices."
SAVED = "Saved."
ONLY_THE_USER = "That uses the user's own details, files or settings, so only they may ask for it."
CANNOT_SAVE = "I can't save that one."
SAVED_DETAIL = "I will remember that your {name} is {value}."
FORGOT = "I have forgotten your {name}."
YOUR_DETAIL = "Your {name} is {value}."
YOUR_DETAILS = "I know your {names}."
NO_DETAILS = "I have no details saved for you."

NO_CALENDAR = "I could not work the calendar of {name}."
DATE_NOT_OFFERED = "The calendar does not offer {day.day} {day:%B %Y}."
NOT_REACHED = "{name} is at {now}. I could not bring it to {wanted:g}."
VALUE_UNSEEN = "The page does not show the value of {name}."
LOOK_INSIDE = "I can't do that from this list. Shall I open {name} and do it there?"
CLOSING_MENU = "Closing the menu"
SAVE = "save"
FINISH = "finish it"
NOT_FOR_IT = "I found no way to do that to {name}."
NOT_IN_MENU = "I opened {name}, but it has nothing by those words."

# For each thing that it does: what is said meanwhile, and afterwards.
SORTING, SORTED = "Sorting by {name}", "Sorted by {name}, {way}."
SORT = "sort by {name}, {way}"
SORTED_SOME_WAY = "I clicked {name}, but the page does not say that the order is {way}."
DOING = {
    "click": ("Clicking {name}", "Clicked {name}."),
    "open": ("Opening {name}", "Opened {name}."),
    "close": ("Closing {name}", "Closed {name}."),
    "double": ("Double-clicking {name}", "Double-clicked {name}."),
    "right": ("Right-clicking {name}", "Right-clicked {name}."),
    "hover": ("Pointing at {name}", "Pointing at {name}."),
    "tick": ("Ticking {name}", "Ticked {name}."),
    "untick": ("Unticking {name}", "Unticked {name}."),
    "select": ("Choosing {name}", "Chose {name}."),
    "type": ("Typing in {name}", "Typed {value} in {name}."),
    "name": ("Naming it", "Named it {value}."),
    "clear": ("Clearing {name}", "Cleared {name}."),
    "set_value": ("Setting {name}", "Set {name} to {value}."),
    "select_text": ("Moving the cursor", ""),
    "select all": ("Selecting all", "Selected all."),
    "undo": ("Undoing", "Undid that."),
    "redo": ("Redoing", "Redid that."),
    "drag": ("Dragging {name}", "Dragged {name}."),
    "upload": ("Uploading {value}", "Uploaded {value}."),
    "press": ("Pressing {value}", "Pressed {value}."),
    "search": ("Searching for {value}", "Searched for {value}."),
    "search web": ("Searching the web for {value}", "Searched the web for {value}."),
    "copy": ("Copying", "Copied."),
    "cut": ("Cutting", "Cut."),
    "paste": ("Pasting", "Pasted."),
    "navigate": ("Going to {value}", ""),
    "back": ("Going back", ""),
    "forward": ("Going forward", ""),
    "reload": ("Reloading", ""),
    "scroll": ("Scrolling", ""),
    "scroll_to": ("Finding it", ""),
    "zoom": ("Zooming", ""),
    "media": ("Working the player", ""),
    "open_tab": ("Opening a new tab", ""),
    "switch_tab": ("Switching to {value}", "Switched to {value}."),
    "close_tab": ("Closing the tab", ""),
    "answer_dialog": ("Answering the dialog", ""),
    "wait": ("Waiting", ""),
    "answer": ("Answering", ""),
}
ORDERS = {
    "tick": "tick {name}",
    "untick": "untick {name}",
    "select": "choose {name}",
    "type": "type {value} in {name}",
    "name": "name it {value}",
    "clear": "clear {name}",
    "scroll": "scroll",
    "set_value": "set {name} to {value}",
    "search": "search for {value}",
    "search web": "search the web for {value}",
    "press": "press the {value} key",
    "switch_tab": "the browser tab {value}",
    "close_tab": "close the tab {value}",
}
A_QUESTION = "a question"
COPY = "copy {value}"
CLICK = "click {name}"
TYPED_IN = "Typed in {name}."
FURTHER_DOWN = "scroll further down"
PRESSED_BUT = "I pressed {name}, but the page says: {text}"
TOO_INVOLVED = "That is too much for me at once. Say it in smaller parts."
FOR_ITEM = "{label} for {item}"
ON, OFF, OPEN, CLOSED, CHOSEN = "on", "off", "open", "closed", "chosen"
NOUNS = {
    **{noun: noun for noun in ("link", "button", "field", "tab", "result", "second")},
    "checkbox": "item",
    "textbox": "text field",
    "searchbox": "search box",
    "combobox": "dropdown",
    "listbox": "list",
    "radio": "radio button",
    "spinbutton": "number field",
    "clickable": "control",
    "draggable": "item",
    "scrollable": "list",
    "menuitem": "menu item",
    "datetime-local": "date",
    "file": "file button",
}
_PLACES = "first second third fourth fifth sixth seventh eighth ninth"
# The deed is over once its button is pressed. "Edit" or "Share" only starts something.
_PAST = """archived starred unstarred liked unliked followed unfollowed pinned unpinned muted
    unmuted saved upvoted flagged snoozed"""


def past(label: str) -> str:
    """The past tense of a label that is one such verb, or else ""."""
    verb = label.casefold()
    forms = (f"{verb}d", f"{verb}ed", f"{verb}{verb[-1:]}ed")
    return next((one.capitalize() for one in forms if one in _PAST.split()), "")


def nth(index: int, name: str) -> str:
    return f"the {_PLACES.split()[index]} {name}"


def the(role: str) -> str:
    return f"the {NOUNS.get(role, role)}"


def brief(text: str, width: int = 60) -> str:
    short = textwrap.shorten(text[: width * 2], width, placeholder="…")
    return short if short != "…" else text[: width - 1] + "…"


def quoted(text: str) -> str:
    return f"“{brief(text)}”"


def sentence(text: str) -> str:
    return text if text.endswith(tuple(".!?:…”")) else f"{text}."


def series(names: Sequence[str], *, either: bool = False) -> str:
    joint = "or" if either else "and"
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def already(names: Sequence[str], state: str) -> str:
    return ALREADY.format(names=series(names), verb="are" if names[1:] else "is", state=state)
