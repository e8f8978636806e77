"""The English words by which a control, or the text around it, shows what is at stake.

Each list is a regular expression over lower-case words, in which "¤" stands for an amount of
money. `safety/labels.py` says how they combine. Other languages are in `foreign_risk.toml`.
"""


def any_of(phrases: str) -> str:
    """A pattern for one of these comma-separated patterns, the longest first."""
    listed = (" ".join(one.split()).replace("| ", "|") for one in phrases.split(","))
    return f"(?:{'|'.join(sorted(filter(None, listed), key=len, reverse=True))})"


# Verbs that commit whatever their object is, wherever they stand in a short label.
PAYS = any_of("pay, prepay, repay, buy, withdraw")
DELETES = any_of("""
    delete, remove, erase, discard, destroy, terminate, wipe, purge, revoke, unsend, unfriend,
    shred, expunge, overwrite, truncate, uninstall
""")
SENDS = any_of("send, resend, repost, publish, republish, unpublish, retweet")

# Verbs that commit when they open a clause.
SPENDS = any_of("""
    purchase, order, reorder, pre ?order, donate, transfer, wire, remit, bid, sell, top up,
    cash out, cash in, pay ?out, charge, tip, invest, trade, wager, bet, stake, pledge, disburse,
    reimburse, liquidate, settle, spend, borrow, lend, contribute, rebook, refinance, write off,
    chip in, recharge, mint, add (?:funds|money|credit), chargeback, exercise,
    (?:bill|invoice) (?:the )?(?:customer|client|patient|now), distribute, auction, pawn
""")
DESTROYS = any_of(r"""
    factory reset, hard reset, reformat, decommission, deprovision, tear ?down, nuke, prune, flush,
    kill, obliterate, anonymi[sz]e, redact, burn, dissolve, disband, forfeit, scrap, throw away,
    get rid of, void, invalidate, forget, start over, dispose of, trash, bin,
    drop(?! .*here|down|off), (?:don't|do not) save, \w+ without saving,
    (?:move )?(?:\w+ )?(?:\w+ )?to (?:the )?(?:trash|bin|recycle bin), dedupe, deduplicate, salvage,
    dismantle, disenchant, rewrite history, reinitiali[sz]e, initiali[sz]e (?:the )?(?:disk|drive),
    write to disk, repartition, cull, demolish,
    format (?:the |this )?(?:volume|disk|drive|partition|card|device)
""")
TELLS = any_of(r"""
    post, tweet, toot, broadcast, announce, reply (?:to )?all, share now, dispatch, transmit, fax,
    (?:e ?mail|notify|message|text|alert|page|remind) (?:all|everyone|everybody),
    submit (?:\w+ )?(?:comment|review|reply|message|post|feedback), notify(?! me),
    (?:e ?mail|text|sms) (?:the |a |this )?(?:invoice|customer|client|patient|attendee|member|
    subscriber|parent|guest|team|staff|list)s?
""")
GRANTS = any_of(r"""
    grant, authori[sz]e, consent, delegate, impersonate, elevate, entrust, expose, hand over, trust,
    whitelist, allowlist, go public, promote, demote,
    (?:make|set|turn|switch|change) (?:\w+ )*(?:public|admin|administrator|owner|moderator)
""")
BINDS = any_of(r"""
    deploy, redeploy, undeploy, release, ship, roll ?out, roll ?back, go live, merge, squash,
    rebase, force push, push, commit, ban, suspend, expel, evict, kick, fire, lay off, hire,
    offboard, deactivate, deregister, unregister, unenroll?, disenroll?, unlink, disconnect, unpair,
    detach, delist, resign, retract, rescind, recall, renounce, waive, surrender, relinquish,
    abandon, forgo, finali[sz]e, certify, attest, notari[sz]e, countersign, e ?sign, ratify,
    execute, sign(?! (?:\w+ )?(?:in|on|up|out|off)\b),
    open (?:a |an |the )?(?:dispute|position|door), reboot, shut ?down, power (?:off|down|cycle),
    fail ?over, migrate, reimage, reinstall, rebuild, provision, regenerate, reissue, drain,
    prescribe, discharge, dispense, administer, discontinue, disarm, dispute, escalate, disqualify,
    blacklist, take down, take offline, turn in, hand in, lock in, lodge, fulfill?, cast, override,
    bypass, unfreeze, freeze, seize, retire, sign off on,
    (?:log|sign) (?:\w+ )?out (?:of )?(?:all|every\w*|other), give up, concede, yank, deprecate,
    award, evacuate, seal, unshare, unverify, flash, admit (?:the )?patient, port my, sound the,
    call (?:911|999|112), open (?:the )?(?:garage|gate|valve), scale (?:down )?to (?:zero|0),
    tag (?:a )?release, foreclose, repossess, quarantine, isolate, adjudicate,
    dismiss (?:the )?(?:employee|case|claim), (?:give|serve|hand in) (?:my )?notice
""")

# On a link these only lead to the page where it is done.
OFFERS_TO_SPEND = any_of("""
    upgrade, downgrade, renew, refund, deposit, book, reserve, rent, lease, redeem, subscribe,
    resubscribe, enroll?, sponsor, fund, gift, refill, swap, exchange
""")
OFFERS = any_of("""
    unsubscribe, opt out, rsvp, invite, approve, reject, add friend, block, report, reschedule,
    install, nominate, endorse, vote for, claim
""")

# These are also nouns: followed by one of TOPICS, they name a page.
NOUNS = any_of("""
    order, purchase, transfer, pay, release, refund, deposit, upgrade, invite, book, merge, block,
    ban, bid, trade, report, charge, commit, deploy, dispute, claim, gift, exchange, post, push,
    install, wire, tip, grant, broadcast, buy, ship, fund, lease, rent
""")
# With a LIGHT object, these only arrange the page.
ARRANGES = any_of("merge, freeze, unfreeze, block, reject, swap, detach, push")

# These commit with any object that is not a LIGHT one. Alone, the page must say what they end.
DISMISSES = any_of("cancel, close")
ENDS = any_of("""
    cancel, close, end, stop, leave, quit, disable, turn off, switch off, restart, abort, halt,
    decline, deny, refuse, lock, unlock, rotate, expire
""")
EMPTIES = any_of("clear, empty, reset, revert, restore, replace, format, clean up, clean")
SUBMITS = any_of("submit, confirm")
# These commit only with a WEIGHTY object.
HANDLES = any_of("""
    place, complete, finish, make, start, begin, run, process, issue, resume, skip, create, add,
    accept, agree to, file, request, schedule, activate, enable, turn on, switch, change, set,
    set up, update, apply, move, give, share, allow, assign, reassign, use, get, take, take out,
    join, launch, initiate, trigger, generate, raise, increase, extend, mark, record, capture,
    collect, call, return, convert, connect, link, let, put, go, offer, enter, pause, register,
    apply for, sign up for, become, scale, check in, retry, reverse, flag, proceed with
""")

MONEY = any_of("""
    order, payment, purchase, booking, reservation, trade, donation, subscription, membership,
    trial, bet, bid, wager, transfer, transaction, refund, payout, payroll, pay run, charge,
    deposit, withdrawal, loan, mortgage, credit, funds, money, balance, debit, auto ?pay,
    auto renew(?:al)?, renewal, pledge, position, premium, billing, paid plan, points, ¤
""")
WEIGHTY = any_of(f"""
    {MONEY}, ride, trip, taxi, cab, flight, appointment, delivery, pickup, shipment, offer, quote,
    contract, agreement, lease, petition, will, waiver, declaration, tax(?:es)?, return, claim,
    application, complaint, case, dispute, appeal, invitation, invite, request, proposal,
    prescription, medication, dose, referral, exam, assignment, grade, ballot, vote, timesheet,
    expense, resignation, termination, cancellation, deletion, removal, production, prod, live,
    deployment, release, migration, campaign, broadcast, rollout, failover, maintenance, firmware,
    ownership, owner, admin, administrator, superuser, root, access, permission, privilege,
    collaborator, payee, beneficiary, bank, password, key, token, credential, nameserver, dns,
    public(?:ly)?, everyone, everybody, anyone, all users, emergency, ambulance, police, alarm,
    fraud(?:ulent)?, stolen, lost, deceased, final, permanent(?:ly)?, forever, irreversibly, door,
    attempt, plan, instance, cash, terms, shipped, paid, offline, competition, sale, auction,
    coverage, insurance
""")
# With one of these, a risk word counts even on a tab, a disclosure or a tick box.
GRAVE = any_of("""
    account, everything, all, data, repo(?:sitory)?, workspace, organi[sz]ation, project, database,
    profile, site, server, subscription, production, public, admin, owner, ownership, access,
    permanently, forever, now, ¤
""")
# These make a label commit whatever its verb is, unless it only looks.
ALARMS = any_of("""
    (?:for|to|with) (?:everyone|everybody|all users|(?:the )?public|production|prod), permanently,
    forever, irreversibly, for good, kill switch, (?:log|sign) everyone out,
    permanent (?:ban|block|deletion|removal|suspension)
""")
# What a row is about, where a bare "Cancel" or "Stop" in it ends something that matters.
UNDERTAKINGS = any_of(f"""
    {MONEY}, ride, trip, flight, ticket, appointment, delivery, shipment, offer, contract, policy,
    invitation, request, application, server, instance, machine, vm, cluster, database, service,
    container, deployment, backup, snapshot, device, account, session, plan, team, workspace,
    course, key, token
""")
# Parts of the interface, and what is put right in a moment.
LIGHT = any_of("""
    filter, search, query, sort(?:ing)?, selection, field, input, form, text, format(?:ting)?,
    style, zoom, view, layout, map, chart, column, cell, pane, panel, sidebar, drawer, menu, dialog,
    modal, popup, window, overlay, banner, bar, tab, toolbar, tooltip, tip, hint, help, tour,
    tutorial, guide, preview, details, notice, notification, alert, toast, ad, edit(?:ing|or)?,
    reply, rename, upload, download, loading, full ?screen, mode, theme, font, colou?r, contrast,
    animation, motion, sound, audio, music, video, player, playback, playing, slideshow, autoplay,
    caption, subtitle, volume, speed, timer, stopwatch, counter, date, time, range, choice, option,
    cookie, optional, non essential, language, country, region, location, size, highlight,
    comparison, compare, suggestion, gallery, lightbox, image, photo, picture, left, right,
    clockwise, aspect, grid, calendar, picker, reader, reading, shortcut, spell ?check, wrap,
    scroll(?:ing)?, section, widget, results, issue, emoji, gif, microphone, mic, camera, game,
    puzzle, calculator, following, watching, unread, row
""")
DELETABLE = any_of("(?:all |this |the )?(?:filters?|formatting)")
REMOVABLE = any_of(r"""
    filter, formatting, highlight, star, like, reaction, tag, label, coupon, promo, discount,
    voucher, bookmark, favou?rite, sort,
    from (?:\w+ )?(?:cart|basket|bag|trolley|wish ?list|watch ?list|favou?rites|bookmarks|compar\w+|
    queue|saved|shortlist|selection)
""")
TOPICS = any_of("""
    history, status, details?, summary, number, tracking, news, options?, methods?, filters?,
    settings, preferences, policy, policies, guide, faqs?, help, notes, logs?, list, limits?,
    rates?, info(?:rmation)?, overview, date, types?, only, office, stubs?, slips?, address,
    calculator, schedule, cent(?:er|re), club, queue, conflicts, templates?, notifications, builder,
    ideas, calendar, level, cards, sizes, tips
""")
NAMES = any_of(r"""
    order (?:by|of), book of, (?:order|post|report|claim) \d+$, invite (?:link|code),
    merge requests, purchase orders, (?:go|return|add) to, request desktop, (?:tip|deal|post) of,
    block quote, cast to, get (?:a |my )?(?:quote|estimate|price)
""")
CONFIRMABLE = any_of("""
    password, passcode, pin, code, e ?mail, phone, identity, age, address, name, change, setting,
    crop, seat
""")

LEAD_INS = any_of(r"""
    yes, ok, okay, please, now, just, also, really, permanently, securely, safely, instant(?:ly)?,
    quick(?:ly)?, bulk, batch, mass, force, auto, re, (?:1|one) click, i, i'll, let's,
    (?:want|agree|click|tap|slide|swipe|hold|press) to
""")
LOOKS = any_of(r"""
    show, hide, view, see, read, open, expand, collapse, more, less, learn, browse, explore,
    discover, preview, search, find, look, filter, sort, order by, group by, compare, previous,
    prev, back, go back, go to, return to, jump, skip, scroll, zoom, refresh, reload, load, play,
    pause, resume, replay, rewind, watch, listen, mute, unmute, copy, print, download, export, help,
    how, what, why, when, where, who, can, about, details, info, menu, home, dismiss, no, not,
    don't, do not, never, keep, later, maybe, got it, quick view, track, check, calculate,
    translate, edit, manage, customi[sz]e, configure, new, compose, write, toggle, minimi[sz]e,
    maximi[sz]e, exit, first, last, older, newer, today, top, all, next \w+, continue shopping,
    continue reading, continue editing, stay, remind me, forgot, settings, options, rename, receipt,
    invoice, notifications, profile, account, overview, description, reviews, comments
""")
EDITS = any_of(r"""
    archive, unarchive, like, unlike, dislike, love, star, unstar, favou?rite, unfavou?rite,
    bookmark, pin, unpin, follow, unfollow, upvote, downvote, react, snooze, undo, redo,
    select (?:all|none), deselect, unselect, tag, label, mark, flag, bold, italic, underline, align,
    indent, insert, duplicate, attach, shuffle, repeat, increase, decrease, increment, decrement,
    (?:sign|log) ?(?:in|on|out|off), continue (?:with|as), wish ?list, helpful, move (?:up|down),
    (?:add|move|save) (?:\w+ )*(?:to|for) (?:\w+ )?(?:cart|basket|bag|trolley|wish ?list|list|order|
    watch ?list|favou?rites|bookmarks|compare|queue|playlist|library|calendar|later|folder),
    (?:apply|add|use|update) (?:\w+ )?(?:coupon|promo|voucher|discount|cart|basket|quantity|row|
    item|task|note|tag|label|another)
""")
SAVES = any_of("save, update, apply changes, apply settings")
# These do whatever the words around them announce.
AGREES = any_of("""
    yes, confirm, i'm sure, i am sure, sure, i understand, do it, go ahead, agree, i agree, accept,
    i accept, allow, absolutely
""")
PROCEEDS = any_of("""
    ok, okay, continue, proceed, next, next step, submit, finish, complete, done, go, check ?out,
    go to (?:checkout|payment), apply, run, start, get started
""")
NEXT, ADD = "next", "add"
PAGING = any_of("previous, prev, page \\d+, \\d+ of \\d+, showing \\d+")
SIGNS_IN = any_of("(?:sign|log) ?(?:in|on)")
BROWSES = any_of("show, view, see, filter, sort, open, expand, details")
ACQUIRES = any_of("""
    get, choose, take, join, start, try, activate, unlock, switch, go, become, give, support,
    back this, grab, secure, extend, boost, count me in, sign me up
""")
# These only open a box or a form, until something is written in it.
ANSWERS = any_of(r"""
    reply, comment, share, forward, respond, answer, ask, contact, message, e ?mail, sign up,
    register, create (?:\w+ )?account, apply now, apply for, request, enquire, inquire,
    (?:add|leave|create) (?:\w+ )?(?:comment|review|reply|message|feedback|member|user|people|
    person)
""")

# A switch with one of these exposes or commits when turned on, or unprotects when turned off.
EXPOSURES = any_of("""
    public(?:ly)?, admin(?:istrator)?, superuser, full access, write access, remote access, anyone,
    everyone, auto ?pay, auto renew(?:al)?, production, maintenance mode, published, live,
    shar(?:e|ed|ing), visible to, discoverable, searchable, owner,
    can (?:edit|delete|manage|approve), access to, api access, unrestricted, sell (?:my|your),
    auto (?:delete|top up|reload|invest|deploy|publish)
""")
PROTECTIONS = any_of("""
    two factor, 2fa, mfa, two step, 2 step, multi factor, encryption, firewall, protection,
    backups?, private, alarm, require (?:a )?(?:password|approval|review|sign in|login),
    spending limit, transfer lock, audit log(?:ging)?
""")
PREFERENCES = any_of(r"""
    (?:send|e ?mail|notify|text) me, pay (?:by|with|on|in|at|via|monthly|yearly|annually|later),
    ship to,
    send (?:\w+ )*(?:notifications?|e?mails|alerts|reminders|receipts?|updates|digests?|copy|
    reports), push notifications?
""")
DESCRIBING_FIELDS = any_of("""
    sort, order by, filter, show, view, category, topic, subject, reason, type, method, language,
    country, department, looking, interested
""")

_SOON = r"(?:will|about to|going to|\w+'ll) (?:\w+ )?(?:\w+ )?(?:\w+ )?"
# These make even "Save" and "Next" commit.
WARNINGS = any_of(rf"""
    (?:cannot|can't|not) be (?:undone|reversed|recovered|restored|cancell?ed|refunded|recalled),
    (?:can't|cannot) undo, no undo, irreversibl\w+, irrevocabl\w+, permanently, is permanent,
    for good, no going back, non refundable, danger zone, (?:is|are) final, legally binding,
    under penalty, {_SOON}(?:delet|eras|destroy|wip|overwrit|charg|bill|debit|deduct|terminat)\w*,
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
AT_ONCE = any_of("""
    immediately, at once, as soon as, straight away, right away, instantly, the moment, on the spot
""")
# What is grave if it happens at once.
FATES = any_of(r"""
    (?:delet|remov|eras|destroy|wip|charg|bill|debit|refund|pay|paid|sen[dt]|e ?mail|notif|publi|
    cancel|transfer|revok|deploy|los[et]|shar|terminat|suspend|bann|lock|sign(?:s|ed)? out|order|
    ship|sold|sell|book|dispatch)\w*, live, offline, access, everyone, a copy, ¤
""")
# A record set to one of these is seldom set back.
FINAL_STATES = any_of("""
    cancell?ed, refunded, deleted, published, live, approved, rejected, denied, terminated, banned,
    suspended, revoked, void(?:ed)?, paid, shipped, dispatched, deactivated, deceased, discharged,
    written off, production, hired, ban, suspension, termination, dismissal, expulsion, deletion,
    removal, refund, permanent
""")
COSTS = any_of(r"""
    costs (?:you )?(?:\d+|¤), real money,
    (?:for|spend) \d+ (?:coins|gems|credits|points|tokens|miles)
""")
PERMITS = any_of("allow, let, permit, give, trust, expose")
REFUSALS = any_of("no, cancel, keep, deny, don't, do not, go back, decline")
DECLINES = any_of("reject, decline, deny, refuse, opt out")
EVERY = any_of("all, any")
ASKS_FOR_ACCESS = any_of(r"""
    (?:wants?|would like|is requesting|requests|is asking|needs|
    asks) (?:\w+ )?(?:\w+ )?(?:\w+ )?(?:access|permissions?), will be able to,
    allow (?:\w+ )?(?:\w+ )?\w+ to, (?:grant|give)s? (?:\w+ )?(?:\w+ )?(?:\w+ )?access,
    authori[sz]e, (?:gets?|gains?) (?:\w+ )?(?:control|access)
""")
OF_MONEY = r"(?:charg|bill|debit|deduct|pay|paid|refund|purchas|order|transfer|¤)\w*"
OF_DELETION = (
    r"(?:delet|remov|eras|destroy|wip|overwrit|los[et]|discard|purg|undo|permanent|irrev)\w*"
)
TOTALS = any_of(
    "total, amount due, to pay, balance due, due today, due now, you pay, amount payable"
)
NOT_TOTALS = any_of("savings?, saved, discounts?, tax, vat, before")
RECURRING = r"(?:/ ?|per |a |every )(?:mo|month|yr|year|week|user|seat)\b|monthly|yearly|annually"
PRICE_RANGES = any_of("under, over, from, up to, below, above, less than, more than, ¤ (?:to )?¤")
PRIVILEGES = any_of("""
    public, admin, administrator, owner, superuser, super admin, root, full access, anyone,
    everyone, maintainer
""")
FOLDERS = any_of("trash, bin")
SAVED = any_of("(?:all )?(?:changes |draft )?(?:auto ?)?saved")
BASKETS = any_of("cart, basket, bag, trolley, wish ?list")
COOKIES = "cookie"

MESSAGE_FIELDS = any_of("""
    message, comment, reply, chat, tweet, post, review, feedback, body, answer here, response,
    question, enquiry, inquiry, cover letter, (?:type|say|write|share) (?:something|a|your|here),
    tell us, what's (?:happening|on your mind|new)
""")
RECIPIENT_FIELDS = any_of("to, recipients?, payee, send to, pay to")
AMOUNT_FIELDS = any_of("amount, sum, bid, donation, stake, tip, offer")
CARD_FIELDS = any_of("cc, card, cv[cv]2?, csc, iban, sort code, routing number, account number")
SEARCH_FIELDS = any_of("search, filter, find")
COUPON_FIELDS = any_of("coupon, promo, voucher, discount, quantity, qty")
APPLICATIONS = any_of("resume, résumé, cv, cover letter, applicant, application")
DELETE_ICONS = frozenset({"trash", "delete", "remove", "bin", "🗑"})
SEND_ICONS = frozenset({"send", "plane", "➤"})
# Addresses: where a site explains things, and the parameters of a link that acts at once.
READING_PATHS = any_of("""
    help, docs?, documentation, blog, faqs?, support, news, articles?, guides?, wiki, kb, learn,
    legal, policy, policies, questions, stories, tutorials?, about, how
""")
ACTING_PARAMETERS = any_of("token, nonce, sig, signature, csrf, confirm, action, do, op")
# Too slight to ask about. But research is to change nothing, so it follows no link that does one.
SLIGHT_CHANGES = any_of(r"""
    (?:log|sign) ?(?:me )?(?:out|off), del, trash, clear, empty, unsub, opt ?(?:out|in),
    (?:un)?follow, (?:un)?like, (?:up|down|un)?vote, flag, hide, add ?to ?\w+, add, order now,
    check ?out, cancel, confirm, accept, decline, reject, (?:de)?activate, disable, enable,
    disconnect, reset, submit, toggle, mark, leave, join, claim, (?:un)?block, set, switch,
    (?:un)?subscribe, enroll?, rsvp, redeem, approve
""")
NEVER_TITLES = any_of("(?:log|sign) ?(?:out|off), unsubscribe, add ?to ?(?:cart|basket|bag)")
DETERMINERS = any_of("now, it, this, these, all, my, your, the, with, to, for, selected, ¤")
COMMON_WORDS = any_of("""
    the, and, of, to, is, are, for, with, your, you, this, that, from, on, by, it, be, or, our, we,
    my, has, have, will, was, not, new, name, email, account, user, price, please
""")
