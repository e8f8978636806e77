"""The sentences for each intent. Their order means nothing: every reading competes."""

from cdpagent.language import intents as do
from cdpagent.language.en import editing, hands_free, inquiry, spelling, statements
from cdpagent.language.en.browser_grammar import BROWSER, KEYS, UNLESS_LABELLED
from cdpagent.language.en.paraphrases import PARAPHRASES
from cdpagent.language.intents import Rule

_SORT_BY = "(sort|order) [it|them|the (table|list)] by {target}"

_POINTING = [
    Rule(do.Activate("say"), "{target}", 0.1),
    Rule(do.Activate("click"), "<click> {target}"),
    Rule(do.Activate("open"), "<open> {target}|(pull|bring|open) {target} up"),
    Rule(do.Activate("open"), "(check [out]|try|load|launch|use) {target}", 0.5),
    Rule(do.Activate("open"), "<want> {target}|(back|over|on) to {target}", 0.9),
    Rule(do.Activate("open"), "<take> {target}", 1.5, tentative=True),
    Rule(do.Activate("open"), "any {target}", 0.3, tentative=True),
    Rule("open {link}", "follow {link}", 0.1),
    Rule("open {word}", "go {word}", 0.4),
    Rule(do.Activate("choose"), "<choose> {target} [instead of {value}]"),
    Rule(do.Activate("want"), "(<wish>|use|make (it|that|mine)) {target}"),
    Rule(do.Activate("want"), "(switch|change|set|swap|put|flip) [it|that|me] [over] to {target}"),
    Rule(do.Activate("want"), "(i'm|i am|we're|we are|it's|it is) {target}", 0.3, tentative=True),
    Rule(
        do.Activate("want"),
        "(filter [it|them|the list] [down] (by|to|for|on)|narrow [it] [down] to) {target}"
        "|(only|just) [show [me]] {target}|show [me] (only|just) {target}|{target} only"
        "|[only|just] (show [me]|see) [only|just] [the] (things|items|ones) (that are|with)"
        " {target}|(it|they) (must|should|(needs|need|has|have) to) (have|be) {target}",
        0.2,
    ),
    Rule(
        do.Activate("filter"),
        "(filter [it|them|{name}] [down] (by|to|for|on)|narrow [it] [down] to) {target}"
        "|(only|just) show [me] [the ones (in|with|from)] {target}|show [me] (only|just) {target}",
        0.1,
    ),
    Rule(do.Activate("want"), "(add|include|with|throw in) {target}|(add|put) {target} on", 0.4),
    Rule(do.Activate("double"), "(double-click|double click|doubleclick) [on] {target}"),
    Rule(do.Activate("right"), "right-click [on] {target}"),
    Rule(do.Activate("hover"), "(hover [over|on]|mouse over|point (at|to)) {target}"),
    Rule(
        do.Activate("focus"),
        "(focus [on|in|into]|(put|place) the cursor (in|into)|click (in|into|inside)) {target}",
    ),
    Rule(do.Activate("focus"), "(go|move|jump|skip|switch|tab) [<along>] to {target}", 0.6),
    Rule("focus {name} field", "select [the] {name} (field|box)", 0.6),
    Rule(do.Activate("expand"), "(expand|unfold|reveal|drop down) {target}"),
    Rule(do.Activate("collapse"), "(collapse|fold [up]|minimize|minimise) {target}"),
    Rule(do.Activate("collapse"), "(close|hide|shut) {target}", 0.4),
    Rule(do.Activate("new tab"), "(<open>|<click>) {target} in <new_tab>"),
    Rule(
        do.Sort(way="ascending"),
        f"{_SORT_BY} ([in] ascending [order]|[from] (low|lowest) to (high|highest)|a to z"
        "|alphabetically|(lowest|smallest|cheapest|earliest) first)",
        0.2,
    ),
    Rule(
        do.Sort(way="descending"),
        f"{_SORT_BY} ([in] descending [order]|[from] (high|highest) to (low|lowest)|z to a"
        "|(highest|largest|biggest|newest|latest) first)",
        0.2,
    ),
    Rule(do.Drag(), "(drag|drop) {target} [and drop it] (onto|on|to|into|over) {place}", 0.2),
    Rule(
        do.Drag(where="above"), "(drag|move) {target} [up] [to] [just] (above|before) {place}", 0.2
    ),
    Rule(
        do.Drag(where="below"),
        "(drag|move) {target} [down] [to] [just] (below|after|under) {place}",
        0.2,
    ),
    Rule(do.Drag(implied=True), "(move|put) {target} [back|over] (to|in|into|under) {place}", 0.3),
    Rule(do.Upload(), "(upload|attach) [the file] {path} [(to|in|into|as|with) {target}]"),
    Rule(do.Locate(), "(find|locate|look for) {target}", 0.2),
]

_TICKING = [
    Rule(do.Toggle(on=True), "<tick> {target}|(tick|check|cross) {target} off"),
    Rule(do.Toggle(on=False), "<untick> {target}|(take|remove) the tick (off|from) {target}"),
    Rule(do.Toggle(on=False), "clear {target}", 0.5),
    Rule(do.Toggle(on=True, only=True), "(<tick>|<choose>) (only {target}|{target} only)"),
    Rule(
        do.Toggle(on=True, setting=True),
        "<on> {target}|(turn|switch|toggle|put|flip|have) {target} [back] on",
    ),
    Rule(
        do.Toggle(on=False, setting=True),
        "<off> {target}|(turn|switch|toggle|shut|flip|take) {target} [back] off",
    ),
    Rule(
        do.Toggle(on=True, setting=True),
        "[<wish>] {target} on|([i] (agree to|accept|consent to)|subscribe [me] to|allow) {target}"
        "|(connect|link) {target}"
        "|(opt [me] (in|into) [to|for]|sign me up (for|to)|(send|email) me) {target}",
        0.3,
    ),
    Rule(
        do.Toggle(on=False, setting=True),
        "[<wish>] {target} off|(no [more]|without|hold|skip|lose|remove|drop) {target}"
        "|(opt [me] out (of|from)|unsubscribe [me] from|take me off"
        "|(leave|take) (out|off)) {target}"
        "|(disconnect|unlink) {target}|(leave|take) {target} out|get rid of {target}"
        "|(stop|don't|do not) (sending|send|showing|show|emailing) me {target}"
        "|(i|we) (don't|do not|no longer) (want|need) [any] {target} [anymore|any more]"
        "|(i'd|we'd|i would) (rather|prefer) not [to] (have|get) [any] {target}",
        0.3,
    ),
    Rule("set {a} to on", "<on> {a}|(turn|switch) {a} on", 0.5),
    Rule("set {a} to off", "<off> {a}|(turn|switch) {a} off", 0.5),
    Rule(do.Toggle(on=None), "(toggle|flip) {target}"),
    Rule("set {a} to {value}", "(make sure|ensure) [that] {a} (is|are) [set to] {value}", 0.1),
    Rule("untick all boxes", "(<tick>|<choose>) (nothing|none [of (them|the boxes)])", 0, True),
    Rule("untick all boxes", "<untick> (all|everything)|clear the selection"),
    Rule("tick all boxes", "(<tick>|select) (all|everything|them all)", 0.1),
    Rule("set {a} to {value}", "(answer|say) {value} (to|for) {a}"),
    Rule("tick {a}", "mark {a} [as] (done|complete|completed|finished)", 0.5),
    Rule("tick {a}", "(complete|finish) {a}|{a} is (done|finished)", 0.9, tentative=True),
]

_VALUES = [
    Rule(do.SetValue("type"), "<type> {text} <into> {target}"),
    Rule(do.SetValue("type"), "(type [in|out]|enter|write|input) {text}", 0.6),
    Rule(do.SetValue("type"), "(type [in|out]|enter|write|input) {text} here", 0.4),
    Rule(do.SetValue("type"), "(put|write) {text} down (as|for|in) {target}", -0.2),
    Rule(do.SetValue("type"), "say {text} (in|into) {target}", 0.2),
    Rule(
        do.SetValue("type"),
        "(in|into|for|under|as) {target} (<type>|say) {text}|use {target} to <type> {text}"
        "|(fill [in|out]|populate) {target} [in] with {text}",
    ),
    Rule(do.SetValue("append"), "append {text} to {target}"),
    Rule(do.SetValue("append"), "append {text}", 0.6),
    Rule(do.SetValue("add"), "extend {target} to {text}"),
    Rule(do.SetValue("include"), "add {text} (to|as) {target}", 0.3),
    Rule(do.SetValue("add"), "add {text}", 0.9),
    Rule(
        do.SetValue("add"), "(add|create) (a|an) [new] <entry> [called|named|titled|to] {text}", 0.4
    ),
    Rule(do.SetValue("add"), "(add|put) {text} (to|on) (the|my) [{word}] list", 0.4),
    Rule(
        do.SetValue("set"),
        "(<set>|rename|raise|lower|increase|decrease|reduce) {target} [up|down|back|over] to {text}"
        "|(set|enter|put|fill in) {target} (as|at) {text}",
    ),
    Rule(
        do.SetValue("set"),
        "(use|set) {text} (<into>|from|with) {target}"
        "|(for|under|in|from) {target} (use|<wish>) {text}"
        "|<set> {target} from {old} to {text}",
        0.15,
    ),
    Rule(
        do.SetValue("set", needs="option"),
        "<choose> {text} (<into>|from|with) {target}"
        "|(for|under|in|from) {target} <choose> {text} [instead of {value}]",
        0.15,
    ),
    Rule(
        do.SetValue("set", needs="slider"),
        "(drag|slide) {target} [up|down|back|over|from {value}] to {text}",
    ),
    Rule(
        do.SetValue("state"),
        "{target} (is|are|will be|equals|says|reads) {text}",
        0.3,
    ),
    Rule(do.SetValue("state"), "{target} was {text}", 0.5, tentative=True),
    Rule(do.SetValue("set"), "{target} (should|needs to|has to) (be|say|read) {text}", 0.3),
    Rule("append {word} to {a}", "{a} should (have|contain|include) the word {word}", 0.3, True),
    Rule(
        do.SetValue("state"),
        "(make|have) {target} [a|an] {text}|<wish> {text} (as|for) {target}",
        0.3,
    ),
    Rule(do.SetValue("enter"), "(enter|fill in|set|<type> the) {target} {text}", 0.4),
    Rule(do.SetValue("bare"), "[<choose>|for] {target} {text}", 0.4),
    Rule(do.SetValue("bare"), "{text}", 0.9),
    Rule("set {a} to {quote}", "<type> {a} {quote} [<into> the (form|[text] (field|fields))]", 0.1),
    Rule("type {quote} in {b}", "<type> the {word} {quote} <into> {b}", 0.3),
    Rule(
        "set {a} to {number}",
        "[<wish>|<choose>|make (it|that)|set|for|put down|log] {number} {a}",
        0.5,
    ),
    Rule(
        "set {a} to {number}",
        "(<there_are>|i've got|(i|we) have|we are|we're|it's for) {number} {a}",
        0.5,
    ),
    Rule("set people to {number}", "<there_are> {number} of us", 0.5),
    Rule('set {a} to ""', "(clear [out]|empty|erase|wipe|blank [out]) {a}", 0.3),
    Rule('set {a} to ""', "(delete|remove|clear) (the text|everything|what's) (in|from) {a}"),
    Rule('set all text boxes to ""', "clear (everything|the form)", 0.2, tentative=True),
    Rule('set {a} to ""', "make {a} (blank|empty)"),
    Rule('set {name} to ""', "(get rid of|remove|drop|clear|reset) the {name} filter", 0.6),
    Rule('set {name} to ""', "(get rid of|remove) my {name}", 0.9, tentative=True),
    Rule("set {a} to max", "(<set>|drag|slide) {a} all the way (up|[to the] right)|max out {a}"),
    Rule("set {a} to min", "(<set>|drag|slide) {a} all the way (down|[to the] left)"),
    Rule("set {a} to {value}", "(replace|swap|change) {a} (with|for) {value}", 0.3),
    Rule("type {text} in {name}", "(add|leave|write|put) (a|an) {name} <saying> {text}", 0.2),
    Rule(
        "type {text} in {word}", "(add|leave|write) (a|an|the) {word} {text}", 0.9, tentative=True
    ),
    Rule(
        do.SetValue("name"),
        "((call|name) (it|(the new|this|that) one)|(it's|it is) <called>) {text}"
        "|rename <this> (to|as) {text}",
        0.2,
    ),
    Rule("call it {value}", "rename <this> {value}", 0.5, tentative=True),
    Rule("set {word} name to {value}", "(call|name) (the|this|my) {word} {value}", 0.5, True),
    Rule("rename {a}, then call it {value}, then finish it", "rename {a} (to|as) {value}", 0.3),
    Rule("set {word} to {value}", "(it's|it is) {word} (on|by|at) {value}", 0.3),
    Rule("set name to {value}", "my name's {value}", 0.2),
    Rule("set name to {person}", "(i'm|i am|this is) {person}", 0.6, tentative=True),
    Rule("set phone to {value}", "my number is {value}|(call|ring|phone) me (on|at) {value}", 0.5),
    Rule(
        "set first name to {word} and set last name to {person}",
        "my (name's|name is) {word} {person}",
        0.4,
    ),
    Rule("set country to {value}", "(i|we) live in {value}|i'm from {value}", 0.1),
    Rule("set city to {value}", "(i|we) live in {value}|i'm from {value}", 0.4),
    Rule("set address to {value}", "(i|we) live at {value}", 0.2),
    Rule("set from to {name} and set to to {value}", "[fly|go|travel] from {name} to {value}", 0.3),
    Rule(
        "type {text} in {name}, then finish it",
        "(add|create) (a|an) [new] {name} (called|named|titled) {text}",
        0.3,
    ),
    Rule("set {name} code to {word}, then finish it", "(apply|redeem|use) {name} code {word}", 0.2),
    Rule("set code to {word}, then finish it", "(apply|redeem|use) [the] code {word}", 0.2),
    Rule(
        do.Adjust(sign=1),
        "(increase|raise|increment|(turn|bump|put) up) {target} [by {number}|a (bit|little)]"
        "|(turn|bump|put|move|nudge) {target} up [[by] {number}|a (bit|little|notch)]"
        "|[add|<wish>] {number} more {target}|(add|<wish>) another {target}",
        0.1,
    ),
    Rule(
        do.Adjust(sign=-1),
        "(decrease|lower|reduce|decrement|(turn|bring) down) {target} [by {number}|a (bit|little)]"
        "|(turn|bring|put|move|nudge|knock) {target} down [[by] {number}|a (bit|little|notch)]"
        "|[<wish>] {number} (less|fewer) {target}",
        0.1,
    ),
    Rule("increase volume", "louder|volume up|turn it up"),
    Rule("decrease volume", "quieter|softer|volume down|turn it down"),
    Rule(do.Assist("nothing"), "leave (the (other [fields]|others|rest)) (empty|blank|alone)"),
    Rule(
        do.Form("fill"), "(fill [in|out]|complete|autofill) [the|this|that] [{name}] form [in|out]"
    ),
    Rule(do.Form("fill"), "fill (<this>|everything) (in|out)|fill (in|out) my details|autofill"),
    Rule(
        do.Form("submit"),
        "submit [<this>]|(submit|send) (the|this|my) form|send (it [off]|<this> (in|off))",
        0.6,
    ),
    Rule(do.Form("submit"), "submit (the|this|my) {name}", 0.9),
    Rule(do.Form("send"), "{verb} (<this>|(the|this|my) {name}) [to (him|her|them)]", 0.3),
    Rule(do.Describe(), "{verb} {text}|fill it in {text}", 0.4),
    Rule(do.Describe(), "(it's|that's|<this> (is|was)|make it) {text}", 1.2, tentative=True),
    Rule(do.Describe(named=True), "(call|name) it {text}|(it's|it is) <called> {text}", -0.3),
    Rule(do.Form("finish"), "finish it"),
    Rule(do.Form("conclude"), "conclude it"),
    Rule(do.Form("save"), "(save|apply|keep) [the|my|these|those] (changes|edits)", 0.5),
    Rule(do.Form("save"), "save [the|my|these|those] (settings|preferences|options)", 0.5),
    Rule(do.Form("save"), "save [<this>|all [of] <this>|it all|(the|this|my) {name}]", 0.6),
    Rule("set {text}, then finish it", "<sign_in> (with|using) {text}", 0.7),
    Rule("type {mine}, then finish it", "<sign_in> (with|using) {mine}", 0.1),
    Rule(
        "set username to {word} and set password to {value}, then finish it",
        "<sign_in> (as|with|using) [[the] (user|username)] {word}"
        " [with|and|using] [the] password {value}",
        0.1,
    ),
    Rule(
        "set username to {word} and set password to {secret}, then finish it",
        "<sign_in> (as|with|using) {word} [with|and|using] {secret}",
        0.5,
    ),
    Rule(
        "set username to {word}, then type {mine}, then finish it",
        "<sign_in> as {word} (with|and|using) {mine}",
    ),
    Rule("set password to {code}", "<type> my password [it's] {code}", 0.2),
    Rule("set password to {noun}", "<type> my password [it's] {noun}", 0.4, tentative=True),
    Rule("type {mine}", "(use|paste|autofill) {mine}", 0.3),
]

QUESTION = (
    "(what|what's|when|when's|where|where's|who|who's|whose|which|why|how|is|are|isn't|does|did"
    "|has|was|were (you|we|they|there|the|any|my)|am|will|should"
    "|(do|could|have|would) (i|we|they|you)|can) {text}"
)
PERHAPS_QUESTION = "(do|have|any|anything) {text}"
_IT = "<page>|<this>|[the|this] (article|story|text|post)"
_ASKING = [
    Rule(do.Read("page"), f"read [me] [out] [{_IT}] [to me] [out|aloud|out loud]|start reading"),
    Rule(do.Read("page"), f"what does ({_IT}) say"),
    Rule(do.Read("more"), "(keep|continue|carry on|go on) reading|read (on|the rest)", 0.3),
    Rule(do.Read("here"), "(read|start reading) from here|read (the|what's on the) screen"),
    Rule(do.Read("results"), "(read [me] [out]|list|what are) the (results|items|headlines)"),
    Rule(do.Read("results"), "what did (it|that|you|the search) (find|turn up)|what came up"),
    Rule(do.Read("results"), "(read [me] [out]|<what_is> on) (the|my) list", 0.3),
    Rule(do.Read("outline"), "<what_is> (on <page>|here|this [page])|what am i looking at"),
    Rule(
        do.Read("outline"),
        "<what_is> <page> about|(list|read [me]|what are) the (headings|sections)"
        "|what (headings|sections) are there",
    ),
    Rule(do.Read("where"), "where am i|(what|which) (page|site) (is this|am i on)"),
    Rule(do.Read("section"), "read [me] [out|back] {text}", 0.4),
    Rule(do.Read("answer"), "(tell me [about]|find out|know|remind me|i wonder|read me) {text}", 1),
    Rule(
        do.Report(),
        "(is|are) {target} (on|off|ticked|checked|selected|enabled|turned (on|off))"
        "|(read [me] [out|back]|<what_is> in) {target}|<what_is> {target} set to"
        "|what does {target} say",
    ),
    Rule(
        do.Report("comparison"),
        "(<what_is>|which [one] (is|has)|(is|are) there|show me) {target}",
        0.3,
    ),
    Rule(do.Report("tick"), "(is|are) {target} (ticked|checked|selected) [off]", 0.2),
    Rule("which is {b} {a}", "(which|what) {a} (is|has) {b}"),
    Rule(do.Detail("save"), "remember [that] my {name} is {text}|remember <this>"),
    Rule(do.Detail("forget"), "forget my {name}"),
    Rule(do.Detail("say"), "<what_is> my {name}", 0.4),
    Rule(do.Detail("list"), "what do you (know|remember) about me|list my [saved] details"),
    Rule(do.Assist("help"), "what (can|do|should) (i|you) (say|do) [here|on <page>]"),
    Rule(do.Assist("help"), "help [me]|[show [me]|list] [the] commands", UNLESS_LABELLED),
    Rule(
        do.Assist("why"), "why [not|did you do that|didn't (you|that work)|was that]|explain that"
    ),
    Rule(do.Assist("heard"), "what did (you hear|i [just] say)|what do you think i said"),
    Rule(do.Assist("repeat"), "repeat that|say (that|it) again|what did you say|pardon [me]"),
    Rule(
        do.Assist("nothing"), "<thanks>|do nothing|never mind|hello|hi|bye|goodbye|that's all", 0.6
    ),
    Rule(do.Assist("nothing"), "(done|finished) (with {name}|editing|typing|writing)", 0.6),
    Rule(do.Assist("nothing"), "call it (a (day|night)|quits|off|even)"),
    Rule(do.Assist("numbers on"), "(show [me]|turn on|display) [the] (numbers|labels)|numbers on"),
    Rule(do.Assist("numbers off"), "(hide|turn off|remove) [the] (numbers|labels)|numbers off"),
    Rule(do.FollowUp("again"), "[do <this>] again|once more|one more time|same again"),
    Rule(do.FollowUp("again"), "(do|repeat) <this> [again] {times} [more] [times]"),
    Rule(
        do.FollowUp("also"),
        "and {text}|{text} (too|as well)|[do the] same (for|with) {text}",
        0.5,
    ),
    Rule(
        do.FollowUp("instead"),
        "(no|nope|oops|sorry|actually|not that one) [wait|sorry]"
        " [i (mean|meant|said)|make (it|that)]"
        " {text}|i (mean|meant|said) {text}|{text} instead",
        -0.2,
    ),
]

GRAMMAR = (*_POINTING, *_TICKING, *_VALUES, *PARAPHRASES, *BROWSER, *KEYS, *_ASKING)
GRAMMAR += spelling.RULES + editing.RULES + hands_free.RULES + inquiry.RULES + statements.RULES
