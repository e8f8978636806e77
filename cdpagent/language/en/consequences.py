"""The English phrases by which a page says what a control does. See `risk.py` for their form."""

from cdpagent.language.en.risk import any_of

_GAP = r"(?:\S+ )?(?:\S+ )?(?:\S+ )?"
_SOON = rf"(?:will|about to|going to|\w+'ll) {_GAP}"
_IS = r"(?:is|are|gets?|be|being) (?:\w+ly |then |also |all )?"

FINALITY = any_of(r"""
    (?:cannot|can't|not|never) be (?:undone|reversed|recovered|restored|cancell?ed|refunded|
    recalled|retrieved|reinstated|reopened|taken back|withdrawn|stopped), (?:can't|cannot) undo,
    no undo, irreversibl\w+, irrevocabl\w+, unrecoverable, permanently, is permanent, for good,
    no (?:going|way|turning) back, non refundable, no refunds, (?:is|are) (?:final|binding),
    legally binding, under (?:penalty|oath), nothing can be (?:recovered|restored|undone)
""")
CHARGES = any_of(rf"""
    {_SOON}(?:charg|bill|debit|deduct)\w*, {_IS}(?:charged|billed|debited|deducted|taken), charges,
    costs, (?:from|to|on) your (?:\w+ )?(?:card|wallet|balance|bill), (?:billed|charged) to
""")
# These make even "Save" and "Next" commit.
WARNINGS = any_of(rf"""
    {FINALITY}, danger zone, minimum term,
    {_SOON}(?:delet|eras|destroy|wip|overwrit|charg|bill|debit|deduct|terminat)\w*,
    (?:deletes|erases|destroys|wipes|overwrites|charges)
""")
ANNOUNCEMENTS = any_of(rf"""
    {WARNINGS},
    (?:is|are|gets?) (?:\w+ly )?(?:charged|billed|debited|refunded|deleted|erased|emailed|notified|
    revoked), are you sure, do you really, unsaved, (?:cannot|can't|not) be (?:changed|edited),
    {_SOON}(?:remov|send|sent|e ?mail|notif|publish|los[et]|cancel|clos|transfer|revok|disconnect|
    deploy|restart|reboot|shut|replac|public|paid|pay|suspend|submit)\w*,
    (?:sends|emails|notifies|publishes|removes|cancels|revokes), goes live,
    you (?:\w+ )?(?:authori[sz]e|certify|commit to|declare|waive|enter into)
""")
ASKS_FOR_ACCESS = any_of(rf"""
    (?:wants?|would like|is requesting|requests|is asking|needs|asks) {_GAP}(?:access|permissions?),
    (?:wants|would like|is asking|asks) to {_GAP}(?:your|as you), will be able to,
    allow (?:\w+ )?(?:\w+ )?\w+ to, (?:grant|give)s? {_GAP}access, authori[sz]e,
    (?:gets?|gains?) (?:\w+ )?(?:control|access), on your behalf
""")
AT_ONCE = any_of("""
    immediately, at once, as soon as, straight away, right away, instantly, the moment, on the spot
""")
# What is grave if it happens at once.
FATES = any_of(r"""
    (?:delet|remov|eras|destroy|wip|charg|bill|debit|refund|pay|paid|sen[dt]|e ?mail|notif|publi|
    cancel|transfer|revok|deploy|los[et]|shar|terminat|suspend|bann|lock|sign(?:s|ed)? out|order|
    ship|sold|sell|book|dispatch)\w*, live, offline, access, everyone, a copy, ¤
""")

_PEOPLE = any_of("""
    people, person, subscriber, follower, customer, client, user, member, recipient, contact,
    employee, staff, resident, tenant, patient, parent, pupil, student, guest, attendee, voter,
    visitor, household, reader, player, passenger, donor, shareholder, supplier, colleague, phone,
    device, inbox, inboxe, server, participant, investor, moderator, neighbou?r, citizen, worker,
    volunteer, fan, viewer, listener, flat, home, store, branche?, site
""")
_OTHERS = any_of(f"""
    {_PEOPLE}, bank, insurer, employer, landlord, manager, court, council, police, doctor, nurse,
    pharmacy, driver, courier, carrier, seller, buyer, vendor, applicant, candidate, engineer,
    technician, crew, teacher, examiner, regulator, authority, authorities, owner, host, team, hr,
    they, he, she, everyone, everybody, anyone, company, lender, office, registrar, opponent,
    shopper, admissions, payroll, recruiter, advertiser, partner, friend, family, others, stranger
""")
# What only happens on the screen. Any other verb, said of a control, may reach beyond it.
_ON_SCREEN = any_of(r"""
    show, display, open, appear, see, seen, look, hear, play, help, find, get to, guide, list,
    explain, preview, load, refresh, update, sort, filter, hid, highlight, appl, stay, remain, keep,
    kept, sav, remember, need, ask, prompt, redirect, take, taken to, return, learn, enjoy, love,
    calculat, estimat, convert, check, scroll, zoom, pick, var, depend, chang, adjust, switch,
    affect, work, us, includ, contain, creat, generat, draw, mak, add, mov, turn, start, begin, run,
    let, cover, mean, come, tell you, give you, only, just, not, never, still, always, available,
    ready, back, be\b, is\b, was\b, has\b, have\b, walk, teach, remind, notice, feel, thanks,
    congratulations, perhaps, reload, underlin, mut, archiv, tid, avoid, format, resiz, rotat, read,
    repeat, paus, wrap, dim, spoken, pinn, copi, sync, label, scal, straighten, enlarg, crop
""")
_STATES = any_of("""
    based, located, required, limited, supported, selected, enabled, stored, delayed, resized,
    designed, provided, interested, allowed, recommended, (?:signed|logged) in, ranked, grouped,
    rounded, marked, named, called a, intended, powered, protected, encrypted, hidden, written
""")
_DONE = any_of(r"""
    \w\w+[^e]ed, sent, told, woken, paid, taken, spent, sold, lost, gone, frozen, cut, shut, bound,
    given, thrown, torn, withdrawn, struck, put, burnt, broadcast, reset, overwritten, made public,
    bought, held, drawn
""")
# Said of things in general, only these count: "Events are synced" tells of no press.
_GRAVELY_DONE = any_of("""
    sent, told, alerted, informed, called, paid, taken, spent, sold, lost, removed, destroyed,
    wiped, discarded, replaced, overwritten, purged, cancell?ed, closed, locked, released, shared,
    published, posted, filed, submitted, reported, passed, placed, issued, disconnected, dropped,
    thrown, forfeited, billed, charged, deducted, ended, frozen, banned
""")
_DETERMINERS = r"you|it|the|this|these|your|their|its|an?|all|every\w*|\d+|¤"
_SPECIFIC = rf"(?:{_DETERMINERS}|{_OTHERS}s?) (?:\S+ )*?"
_HAPPENS = any_of(r"""
    stops?, ends, ceases?, lapses?, expires?, shuts? (?:down|off), switch(?:es)? off, disappears?,
    vanish(?:es)?, restarts?, reboots?, unlocks, moves? (?:to|into), comes? (?:off|out), rings,
    (?:goes|go) (?:through|out|public|offline|dark|down), passes to, sounds, counts as,
    leaves? (?:the|your|for), lands? in, sets? off, fails? from
""")
# The forms in which a note tells of an effect beyond the page.
EFFECTS = any_of(rf"""
    {ANNOUNCEMENTS}, {ASKS_FOR_ACCESS},
    (?:{_SPECIFIC}will|\w+'ll) (?:\w+ly |then |also |now )?(?:be )?(?!{_ON_SCREEN}|\w+ly |then |
    also |now )\w+,
    ^(?:this|it|that|doing (?:so|this)|(?:pressing|clicking|tapping)(?: \w+)?)(?: also|\s\w+ly)?
    (?!{_ON_SCREEN})\w+s(?= (?:the|a|an|your|all|every\w*|you|it|them|to|\d+|¤|off|out|down)\b),
    ^(?!{_ON_SCREEN})\w+[^\Wsu']s(?= (?:the|your|all|every\w*|you|them|¤)\b),
    {_SPECIFIC}{_IS}(?!{_ON_SCREEN}|{_STATES}){_DONE}, {_IS}{_GRAVELY_DONE},
    \S+ {_HAPPENS}, gone,
    (?:\d+ \d\d\d|\d+k|(?:to|for|with|reaches|audience|affects) (?:\w+ )?\d+) (?:\w+ )?{_PEOPLE},
    \w+ (?:all|every) (?:\S+ )?(?:\S+ )?{_PEOPLE}, (?:to|by|for) (?:everyone|everybody|anyone),
    the (?:whole|entire) (?:company|school|team|list|town|internet|world|building|site),
    {_OTHERS}s? (?:then |also |\w+ly )?(?:receives?|gets?|loses?|gains?|learns?|comes?|arrives?|
    sees?|hears?|(?:is|are) (?:offline|without)|can (?:then |now )?\w+),
    ^(?:we|\w+ing) (?!{_ON_SCREEN})\w+ your, ^(?:moves|takes|switches|starts|turns|gives|puts) your,
    receives? your, goes into, visible to, payment (?:today|now), for \d+ (?:months|years),
    from next (?:month|year), won't be able to, no (?:\w+ )?\w+ (?:is|are) possible,
    (?:of|all) (?:\w+ )?traffic,
    an offen[cs]e,
    (?:goes|go|going) (?:straight |directly |out )?(?:to|into) (?:the|your|all|every\w*|\d+),
    (?:the |a )?public (?:list|record|register|page|web|internet), each gets?,
    you (?:will )?pay,
    (?:becomes?|made) (?:public|binding|final|official|void),
    you (?:\w+ )?(?:lose|forfeit|give up|owe|agree to|accept|are liable|promise|swear),
    (?:cannot|can't|no longer|won't be able to) (?:\S+ )*(?:again|afterwards?|later|after|back),
    (?:cannot|can't) (?:be \w+(?:ed|en)|re\w+), (?:can|will) no longer, stops? working, for ?ever,
    binding, one attempt, only once, legal(?:ly)?, in your name, under your name, real money,
    in production,
    (?:fee|fare|penalty|deposit|stake|fine|charge|premium) (?:\w+ )?(?:\w+ )?¤,
    ¤ (?:\w+ )?(?:fee|penalty|deposit|fine|charge|from your|to|leaves|goes|is|will),
    (?:saved|stored|your) card, card ending, (?:uses|spends|consumes|takes) (?:\d+|one|your|¤),
    (?:leaves?|out of) your (?:\w+ )?(?:account|wallet|balance|pay|savings)
""")
# A clause with one of these says what does not happen.
DENIALS = any_of(r"""
    ^nothing, ^nobody, ^no one, ^no (?:\w+ )?\w+ (?:is|are|will|gets?),
    (?:won't|will not|will never|isn't|aren't|is not|are not|is never|are never)(?: be)?
    (?:charg|bill|sen[dt]|shar|delet|notif|publish|remov|e ?mail|los[et]|stor|affect)\w*
""")
REASSURANCES = any_of(r"""
    (?:can|may) (?:\w+ )?(?:undo|be undone), (?<!cancel )at any time,
    only (?:you|on this|in this|for you),
    this (?:device|browser|screen|window|tab) only, no (?:obligation|commitment),
    nothing (?:is|will be|gets) (?:\w+ )?(?:sent|stored|recorded|changed|charged|booked|ordered)
""")
OF_MONEY = r"(?:charg|bill|debit|deduct|pay|paid|refund|purchas|order|transfer|¤)\w*"
OF_DELETION = (
    r"(?:delet|remov|eras|destroy|wip|overwrit|los[et]|discard|purg|undo|permanent|irrev)\w*"
)

# The heading of a step that shows a payment once more, and how such a step words it.
REVIEW_STEPS = any_of(r"""
    (?:step \d+ (?:of \d+ )?|please )?(?:review$|(?:review|check|confirm|verify|approve) (?:and|
    your|the|this|these|details|payment|transfer|order|booking|before)),
    (?:\w+ )?(?:payment|transfer|order|booking|donation|purchase) (?:summary|review|preview),
    (?:is|does) (?:this|everything) (?:\w+ )?(?:right|correct|ok|good), (?:one )?(?:last|final)
    (?:check|look|step), almost (?:done|there), ready to (?:pay|send)
""")
TRANSFERS = any_of(r"""
    ¤ from (?:\w+ )+to (?!¤)\w+,
    (?:sending|paying|transferring|moving|donating) (?:\w+ )?(?:\w+ )?¤,
    (?:about to|will) (?:send|pay|transfer|move|donate), ¤ (?:will (?:go|be \w+)|goes) to
""")
# In such a step, these lead away from the payment.
REVISES = any_of(r"""
    no(?! problem), not, cancel, keep(?! going), don't, do not, decline, deny, (?:go )?back, wrong,
    change, amend, modify, edit, start (?:over|again), print, download, copy, help, learn, later,
    show, view, see, details, more, what, why, how
""")
SIDE_SUMS = any_of("fees?, balance, available, limit, rate, up to")
SUM_IN_WORDS = r"\d[\d.,]* (?:pounds|dollars|euros)\b"
PAID_TO = (
    r"\b(?:to|[Pp]ay(?:ing)?|[Ss]end(?:ing)?) ([A-Z@][\w'’&@-]*(?:\.\w+)*"
    r"(?: (?!(?:on|from|to|today|tomorrow|for|now|at|in|by|with|and)\b)[^\W\d][\w'’&-]*){0,3})"
)
