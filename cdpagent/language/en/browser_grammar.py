"""The sentences for the browser, the page as a whole and the keyboard."""

from typing import Literal

from cdpagent.language import intents as do
from cdpagent.language.intents import Rule

UNLESS_LABELLED = 0.7  # a control with these very words for its label comes first
_WAYS: tuple[Literal["up", "down", "left", "right"], ...] = ("up", "down", "left", "right")
_ENDS: tuple[tuple[Literal["top", "bottom"], str, str], ...] = (
    ("top", "up", "top|beginning"),
    ("bottom", "down", "bottom|end"),
)
WAY = "[<go>] [the] "
_LOOK_THROUGH = (
    "(navigate|browse|look|go|switch) (through|between) [all] the"
    " (folders|tabs|sections|menus|[file|folder] tree)"
)

BROWSER = [
    Rule(do.Navigate("visit"), "(<open>|load) {url}"),
    Rule("go to {site}", "{site}", UNLESS_LABELLED),
    Rule(do.Navigate("back"), "(go|take me|head) back [{times} [page|pages|times]]"),
    Rule(do.Navigate("back"), "back [{times} (page|pages)]", UNLESS_LABELLED),
    Rule(do.Navigate("back"), f"{WAY}(previous page|page before)|go back to where i was", 1.2),
    Rule(do.Navigate("forward"), "go (forward|forwards) [{times} [page|pages|times]]"),
    Rule(do.Navigate("forward"), "forward [{times} (page|pages)]", UNLESS_LABELLED),
    Rule(do.Navigate("reload"), "(refresh|reload) (<page>|page|this tab)"),
    Rule(do.Navigate("reload"), "(refresh|reload) [it]", UNLESS_LABELLED),
    Rule(do.Search("site"), "<search> (for|four) {text}|look {text} up|find (me|us) {text}", 0.4),
    Rule(do.Search("site"), "((search|look) up|lookup) {text}", 0.4),
    Rule(do.Search("site"), "search {text}", 0.6),
    Rule(
        do.Search("site"),
        "(find|show me|(search|look) for) [all] [the|any] {word}"
        " (that|which) (mention|contain) {text}",
        0.2,
    ),
    Rule(do.Search("site"), "(look|hunt) for {text}", 0.4, tentative=True),
    Rule(do.Search("site"), "search [in|on|through] {target} for {text}"),
    Rule(do.Search("box"), "(<search>|look) for {text} (in|on|using) {target}"),
    Rule(do.Search("box"), "((<search>|look) for|find) {target} (about|regarding) {text}", 0.1),
    Rule(do.Search("site"), "find {text}", 1.4, tentative=True),
    Rule(
        do.Search("web"),
        "(search [on] (the (web|internet)|online)|[do a] web search|google) [for] {text}"
        "|(<search>|look) [for] {text} (online|on the (web|internet))|<go> the {text} website",
    ),
    Rule("go to {url}, then search for {text}", "search [on] {url} for {text}"),
    Rule("go to {url}, then search for {text}", "<search> [for] {text} (on|at) {url}"),
    Rule(do.Search("name"), "((go|navigate|head|take me) [over] to|visit|open) {text}", 2.5),
    Rule(
        do.Search("page"),
        "(find|locate|search for|look for) [the (word|words|text|phrase)] {text} (on|in) <page>"
        "|(find|search) [on|in] <page> for {text}",
        -0.8,  # it comes before a search of the site, even for words that are not there
    ),
    Rule(do.Search("page"), "highlight {text}"),
    Rule(do.Search("page"), "(find|locate) [the [word|words|text|phrase]] {text}", 0.9),
    Rule(do.Search("next"), f"find [the] next [one|match]|{WAY}next (match|occurrence)"),
    Rule(do.Search("previous"), f"find [the] previous [one]|{WAY}previous (match|occurrence)"),
    # Whatever is named next is looked for in closed parts anyway.
    Rule(do.Assist("nothing"), _LOOK_THROUGH),
    Rule("{a}", f"({_LOOK_THROUGH}|expand the sections) [below] to {{a}}"),
    *(
        Rule(
            do.Scroll(way),
            f"(scroll|go|move|page|[keep] (scrolling|going)) [{{screens}}] [back|further|on]"
            f" ({way}|{way}ward|{way}wards)"
            f" [<page>] [{{screens}}] [more|further|some [more]] [(in|on) {{target}}]"
            f"|((scroll|move) <page>|scroll {{target}}) {way} [{{screens}}]"
            f"|[{{screens}}] [further] {way} [{{screens}}] [more]|scroll to the {way}",
            0.2,
        )
        for way in _WAYS
    ),
    Rule(do.Scroll("down"), "scroll [{screens}] [more|further|lower]|keep scrolling"),
    *(
        Rule(
            do.Scroll(end),
            f"[<go>|scroll to|show me|[go|scroll] [all the way|right] [back] {way} to|back to]"
            f" [the] [very] ({names}) [of (<page>|{{target}})]"
            f"|([scroll|go] all the way|(scroll|go) right) [back] {way} [to the ({names})]"
            f"|scroll {{target}} to the ({names})",
            0.3,
        )
        for end, way, names in _ENDS
    ),
    Rule(do.ScrollTo(), "scroll [down|up] (to|until you see) {text}|(go|move) (down|up) to {text}"),
    Rule(do.ScrollTo(), "(<go>|show me) {text} (section|part|heading)", 0.55),
    Rule(do.ScrollTo(), "(<go>|show me) {text}", 1.2),
    Rule(
        do.Zoom("in"), "zoom in [a (bit|little)] [more]|make (the text|<page>|it) (bigger|larger)"
    ),
    Rule(do.Zoom("out"), "zoom out [a (bit|little)] [more]|make (the text|<page>|it) smaller"),
    Rule(do.Zoom("reset"), "reset [the] zoom|(normal|actual) size"),
    Rule(do.Media("play"), "(play|resume|unpause) [<player>]", UNLESS_LABELLED),
    Rule(do.Media("pause"), "pause [<player>]|stop the (video|audio|music)", UNLESS_LABELLED),
    Rule(do.Media("mute"), "mute [<player>]|turn (off the sound|the sound off)", UNLESS_LABELLED),
    Rule(do.Media("unmute"), "unmute [<player>]|turn (on the sound|the sound on)", UNLESS_LABELLED),
    Rule(do.Media("seek", sign=1), "((skip|jump|go) [ahead|forward]|fast forward) [by] {seconds}"),
    Rule(do.Media("seek", sign=-1), "(rewind|(skip|jump|go) back) [by] {seconds}"),
    Rule(do.Media("seek"), "(jump|skip|go|seek) to {seconds}|(restart|replay) <player>", 0.4),
    Rule(do.Tabs("open"), "[open [up]|create|start|give me] <new_tab> [(to|with|on|at) {url}]"),
    Rule(do.Tabs("open"), "(<open>) {url} in <new_tab>|open a tab"),
    Rule(do.Tabs("close"), "(close|shut) ([the|this|that|my] [current] [browser] tab|this page)"),
    Rule(do.Tabs("close"), "close ({target} [browser] tab|tab {target})", 0.3),
    Rule(do.Tabs("next"), f"{WAY}next [browser] tab|(switch|change) (tab|tabs)"),
    Rule(do.Tabs("previous"), f"{WAY}(previous|prior) [browser] tab"),
    Rule(do.Tabs("switch"), "[<go>|show [me]] ({target} tab|tab {target})|switch to {target}", 1),
    Rule(do.Tabs("switch"), "[<go>] ({target} browser tab|browser tab {target})"),
    Rule(
        do.Tabs("list"),
        "(list|show [me]) [all] [the|my] [open] tabs"
        "|(what|which|how many) tabs (are|do i have) [open]",
    ),
    Rule(
        do.Assist("unsupported"),
        "bookmark (<page>|this|this tab)|add <page> to [my] bookmarks|print <page>|save <page>"
        "|close all [the|my] tabs|close (the|this) (window|browser)"
        "|(pin|mute|duplicate) (this|the) tab"
        "|[open] [a] new [private|incognito] window|(clear|delete) my (browser|browsing) history",
        0.3,
    ),
    Rule(
        do.Dialog("accept"),
        "[<click>|say|answer] (ok|okay|yes|accept|confirm|leave) [[on|in|to] <popup>|<this>]"
        "|(answer|reply|<type>) [with] {text} (in|into|to) <popup>",
        0.4,
    ),
    Rule(do.Dialog("confirm"), "[yes] (confirm [<this>|the {word}]|i'm sure|i am sure)", 0.5),
    Rule(do.Dialog("confirm"), "yes (go ahead|do it|please do)", 0.5),
    Rule(do.Dialog("refuse"), "[<click>|say|answer] (no|cancel|stay) [[on|in|to] <popup>]", 0.4),
    Rule(do.Dialog("dismiss"), "(close|dismiss|get rid of|exit|hide) (<popup>|<this>)", 0.4),
    Rule(
        do.Dialog("refuse cookies"),
        "(reject|refuse|decline|deny|say no to) [all] [the|these] [optional] cookies",
        0.2,
    ),
    Rule(do.Wait(), "wait [for] {seconds}"),
    Rule(do.Wait(), "wait [[for] a (moment|bit)|(for|until) <page> (to load|loads|has loaded)]"),
    Rule(
        do.Wait(),
        "wait (for|until|till) ((you see|(it|<page>) (says|shows)) {text}|{quote}"
        "|{text} (to (appear|show [up]|load)|appears|shows [up]|is (shown|visible)))",
        0.1,
    ),
]

KEYS = [
    Rule(
        do.PressKey(),
        "(press|hit|tap|push) [the] {keys} [key] [{times} [times]] [(in|on) {target}]",
        0.45,
    ),
    Rule(do.PressKey(), "(press|hit|tap|push) [the] {keys} key [{times} [times]]"),
    *(
        Rule(do.PressKey(keys=keys), sentences, UNLESS_LABELLED)
        for keys, sentences in {
            "Enter": "enter",
            "Escape": "escape",
            "Backspace": "backspace [{times} [times]]",
            "Mod+a": "select (all|everything|all [the] text)",
            "Mod+z": "undo [<this>|{times} [times]]",
            "Mod+Shift+z": "redo [<this>]",
            "Tab": f"{WAY}next field",
            "Shift+Tab": f"{WAY}previous field",
        }.items()
    ),
    Rule(do.Clipboard("copy"), "copy [<this>|[the text (in|from|of)] {target}]", UNLESS_LABELLED),
    Rule(do.Clipboard("cut"), "cut [<this>|[the text (in|from|of)] {target}]", UNLESS_LABELLED),
    Rule(do.Clipboard("paste"), "paste [<this>] [here|(in|into) {target}]", 0.3),
    Rule(
        do.Dictate("start"),
        "((start|begin|turn on|take) (dictation|dictating)|start typing|dictate|dictation [on])"
        " [mode] [(in|into) {target}]",
    ),
    Rule(
        do.Dictate("stop"),
        "((stop|end|finish|exit|quit|cancel|turn off|[i'm] done) [the] (dictation|dictating)"
        "|dictation off|stop typing) [mode]",
    ),
    Rule(do.Dictate("scratch"), "(scratch|strike) that"),
    Rule(do.Dictate("line"), "new line|newline", UNLESS_LABELLED),
    Rule(do.Dictate("paragraph"), "new paragraph"),
]
