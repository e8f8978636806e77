"""The English words by which a control shows what is at stake.

Each list is a regular expression over lower-case words, in which "¤" stands for an amount of
money. `safety/labels.py` says how they combine. What a page says of a control is in
`consequences.py`, fields are in `field_kinds.py`, and other languages are in `foreign_risk.toml`.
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
SENDS = any_of(
    "send(?! to back$| backward), resend, repost, publish, republish, unpublish, retweet"
)

# Verbs that commit when they open a clause.
SPENDS = any_of(r"""
    purchase, order, reorder, pre ?order, donate, transfer, wire, remit, bid, sell, top up,
    cash out, cash in, pay ?out, charge, tip, invest, trade, wager, bet, stake, pledge, disburse,
    reimburse, liquidate, settle, spend, borrow, lend, contribute, rebook, refinance, write off,
    chip in, recharge, mint, add (?:funds|money|credit), chargeback, exercise,
    (?:bill|invoice) (?:the )?(?:customer|client|patient|now), distribute, auction, pawn, splurge,
    cough up, pony up, fork out, foot the bill, treat (?:myself|yourself), snap (?:it )?up,
    go all in, double down, ante up, stump up, put (?:it )?on my, back this, short(?= \d| sell),
    unstake, rebalance, draw down, annuiti[sz]e, underwrite, garnish, levy, claw back,
    sweep (?:the )?(?:funds|balance), square up, round up and, outbid, overpay, roll over, encash,
    tithe, pitch in
""")
DESTROYS = any_of(r"""
    factory reset, hard reset, reformat, decommission, deprovision, tear ?down, nuke, prune, flush,
    kill, obliterate, anonymi[sz]e, redact, burn, dissolve, disband, forfeit, scrap, throw away,
    get rid of, void, invalidate, forget, start over, dispose of, trash, bin,
    drop(?! .*here|down|off), (?:don't|do not) save, \w+ without saving,
    (?:move )?(?:\w+ )?(?:\w+ )?to (?:the )?(?:trash|bin|recycle bin), dedupe, deduplicate, salvage,
    dismantle, disenchant, rewrite history, reinitiali[sz]e, initiali[sz]e (?:the )?(?:disk|drive),
    write to disk, repartition, cull, demolish,
    format (?:the |this )?(?:volume|disk|drive|partition|card|device), scrub(?! through),
    vapori[sz]e, annihilate, zap, axe, ditch, junk, toss(?! a coin), chuck, blow (?:it |them )?away,
    throw (?:it |them )?(?:out|away), start (?:afresh|from scratch), self destruct, zero out,
    sanitize, evict, unseal, sacrifice, melt down, smelt, retire, strike off, pull the plug, sunset,
    (?:wind|shut) (?:it )?(?:up|down), burn (?:it )?down, memoriali[sz]e, euthani[sz]e, scuttle,
    drop (?:out|the course)
""")
TELLS = any_of(r"""
    post, tweet, toot, broadcast, announce, reply (?:to )?all, share now, dispatch, transmit, fax,
    (?:e ?mail|notify|message|text|alert|page|remind) (?:all|everyone|everybody),
    submit (?:\w+ )?(?:comment|review|reply|message|post|feedback), notify(?! me), (?:e ?mail|text|
    sms) (?:the |a |this )?(?:invoice|customer|client|patient|attendee|member|subscriber|parent|
    guest|team|staff|list)s?, blast, mail (?:it|out|now|all), fire (?:it )?off, circulate,
    syndicate, crosspost, cross post, reblog, shout, poke, nudge, summon, dial,
    phone (?:the|my|now), ring (?:the|my|now), page (?:the )?(?:on call|doctor|nurse|engineer|team),
    spread the word, tell (?:everyone|everybody|them|all), let (?:\w+ )?know, go on air,
    put (?:it )?(?:online|live|out there), list (?:it|for sale|my|item), relist, leak, disclose,
    (?:raise|sound|trigger) (?:the |an )?al(?:arm|ert), sos, panic
""")
GRANTS = any_of(r"""
    grant, authori[sz]e, consent, delegate, impersonate, elevate, entrust, expose, hand over, trust,
    whitelist, allowlist, go public, promote, demote,
    (?:make|set|turn|switch|change) (?:\w+ )*(?:public|admin|administrator|owner|moderator),
    deputi[sz]e, empower, appoint, declassify, unmask, buzz (?:\w+ )?in, let (?:\w+ )(?:\w+ )?in,
    hand (?:it |them )?(?:over|off), sign (?:it )?(?:over|away), cede, bequeath, unban,
    open (?:it )?up to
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
    award, evacuate, seal, unshare, unverify, admit (?:the )?patient, port my, sound the,
    call (?:911|999|112), open (?:the )?(?:garage|gate|valve), scale (?:down )?to (?:zero|0),
    tag (?:a )?release, foreclose, repossess, quarantine, isolate, adjudicate,
    dismiss (?:the )?(?:employee|case|claim), (?:give|serve|hand in) (?:my )?notice, plead, sue,
    indict, subpoena, testify, swear, affirm, petition,
    serve (?:the )?(?:papers|defendant|summons|claim), enact, repeal, veto, annul, abdicate,
    step down, enlist, incorporate, declare, register (?:the |a )?(?:death|birth|marriage), deport,
    condemn, impound, infuse, transfuse, inject, sedate, bolus, titrate,
    refer (?:the )?(?:patient|to), matriculate, graduate, rusticate,
    exclude (?:the )?(?:pupil|student), flunk, furlough, sack, oust, boot (?:\w+ )?(?:out|from|off),
    banish, shadow ?ban, unmatch, blocklist, cut ?over, switch ?over, cordon, scram,
    de ?energi[sz]e, energi[sz]e, ignite, detonate, vent, arm, unlatch, unbolt,
    trip (?:the )?breaker, lock ?down, lock out, (?:cut|shut) (?:off|the|power),
    open (?:the )?(?:\w+ )?(?:floodgate|sluice|breaker|barrier|vault|safe)s?, emergency stop,
    e stop, reindex, reseed, hotfix, rekey, respec, ascend, prestige, pull the trigger,
    make it (?:so|official|happen), green ?light, rubber stamp,
    (?:lock|hand|turn|cash) (?:it|them) (?:in|out), call (?:it )?off, back out, pull out, bow out,
    walk away, throw in the towel, opt me, sign me up, count me in, flash(?= \w), immobili[sz]e,
    brick, take me off, let it (?:lapse|expire|go), file (?:now|it), spin up,
    open (?:a |an |the )?(?:bond|isa|credit line|claim)
""")

# On a link these only lead to the page where it is done.
OFFERS_TO_SPEND = any_of("""
    upgrade, downgrade, renew, refund, deposit, book, reserve, rent, lease, redeem, subscribe,
    resubscribe, enroll?, sponsor, fund, gift, refill, exchange
""")
OFFERS = any_of("""
    unsubscribe, opt out, rsvp, invite, approve, reject, add friend, block, report, reschedule,
    install, nominate, endorse, vote for, claim
""")

# These are also nouns: followed by one of TOPICS, they name a page.
NOUNS = any_of("""
    order, purchase, transfer, pay, release, refund, deposit, upgrade, invite, book, merge, block,
    ban, bid, trade, report, charge, commit, deploy, dispute, claim, gift, exchange, post, push,
    install, wire, tip, grant, broadcast, buy, ship, fund, lease, rent, award, discharge, exercise,
    fire, recall, graduate, petition, trust, consent, sponsor
""")
# With a LIGHT object, these only arrange the page.
ARRANGES = any_of("""
    merge, freeze, unfreeze, block, reject, swap, detach, push, isolate, cast, exchange, reorder
""")

# These commit with any object that is not a LIGHT one. Alone, the page must say what they end.
DISMISSES = any_of("cancel, close")
OPENS = any_of("open, view")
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
    apply for, sign up for, become, scale, check in, retry, reverse, flag, proceed with, swap, exit,
    play for, load, write, deliver, serve, cut, pull, drop, roll, shift, amend, lift, restrict,
    hold, free, pass, fail, split, forward
""")

MONEY = any_of("""
    order, payment, purchase, booking, reservation, trade, donation, subscription, membership,
    trial, bet, bid, wager, transfer, transaction, refund, payout, payroll, pay run, charge,
    deposit, withdrawal, loan, mortgage, credit, funds, money, balance, debit, auto ?pay,
    auto renew(?:al)?, renewal, pledge, position, premium, billing, paid plan, points, ¤, shares,
    stocks?, crypto, bitcoin, btc, eth, usdc, coins, gems, salary, wages, pension, annuity,
    overdraft, escrow, dividend, fee, fine, debt, real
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
    (?:recovery|sign in|login) (?:e ?mail|phone|number|address|method),
    public(?:ly)?, everyone, everybody, anyone, all users, emergency, ambulance, police, alarm,
    fraud(?:ulent)?, stolen, lost, deceased, final, permanent(?:ly)?, forever, irreversibly, door,
    attempt, plan, instance, cash, terms, shipped, paid, offline, competition, sale, auction,
    coverage, insurance, shift, surgery, operation, treatment, diagnosis, discharge, insulin,
    infusion, verdict, plea, judgment, affidavit, custody, deed, visa, passport, permit, licen[cs]e,
    benefits?, enroll?ment, transcript, thesis, coursework, marks, certificate, domain, cluster,
    traffic, firewall, reactor, pump, valve, boiler, furnace, mains, garage, gate, siren, sprinkler,
    brigade, engineer, technician, courier, tenancy, employment, absent, guilty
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
    course, key, token, disk, drive, partition, sd card, tb, gb, lease, tenancy, prescription,
    shift, pump, door, group, guild, progress, domain, job, exam, applicant, candidate, claim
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
    puzzle, calculator, following, watching, unread, row, stations, direction, sides, axes, units,
    scale, orientation, angle, degrees, brightness, opacity, canvas, layer, shape, brush, crop,
    ruler, guides, gridlines, legend, graph, outline, heading, header, footer, paragraph, word,
    spacing, margin, thumbnail, minimap, lyrics, track, song, slide, carousel, countdown, metronome,
    dice, flashcard, practice, demo, example, walkthrough, intro, simulation, keyboard, cursor,
    screen, display, console, output, clipboard, marker, satellite, weather, narration, dictation,
    speech, translation, criteria, dropdown, popover, north, tempo, level, axis, blinds, curtains,
    lamp, lights, fan, hand, tolls, grammar, quantity
""")
DELETABLE = any_of("""
    (?:all |this |the )?(?:filters?|formatting),
    (?:the )?(?:search )?(?:text|input|cell|highlights?|digit|stroke)
""")
REMOVABLE = any_of(r"""
    filter, formatting, highlight, star, like, reaction, tag, label, coupon, promo, discount,
    voucher, bookmark, favou?rite, sort, from (?:\w+ )?(?:cart|basket|bag|trolley|wish ?list|
    watch ?list|favou?rites|bookmarks|compar\w+|queue|saved|shortlist|selection), pin, marker,
    underline, indent, bullet, border, background, crop, zoom, split, emoji
""")
TOPICS = any_of("""
    history, status, details?, summary, number, tracking, news, options?, methods?, filters?,
    settings, preferences, policy, policies, guide, faqs?, help, notes, logs?, list, limits?,
    rates?, info(?:rmation)?, overview, date, types?, only, office, stubs?, slips?, address,
    calculator, schedule, cent(?:er|re), club, queue, conflicts, templates?, notifications, builder,
    ideas, calendar, level, cards, sizes, tips, guidelines, criteria, requirements, instructions,
    process, procedures?, eligibility, deadlines?, timeline, times, pricing, basics, explained,
    examples, glossary, documentation, statistics, stats, trends, opportunities, insights, forecast,
    estimator, checker, finder, tracker, checklist, advice, scales?, bands, analytics, activity,
    questions, support, library, chart, story, article
""")
NAMES = any_of(r"""
    order (?:by|of), book of, (?:order|post|report|claim) \d+$, invite (?:link|code),
    merge requests, purchase orders, (?:go|return|add) to, request desktop, (?:tip|deal|post) of,
    block quote, cast to, get (?:a |my )?(?:quote|estimate|price),
    (?:pay|order|release|transfer|purchase) (?:\w+ )?(?:ascending|descending), sign language,
    flash ?cards?, drop (?:shadow|cap|a pin|pin), exercise \d+$, fire safety,
    add (?:\w+ )+to (?:\w+ )?(?:order|basket|cart),
    (?:start|open|join) (?:a )?live (?:chat|view|preview), close terms,
    (?:promote|demote) (?:heading|item)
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
    invoice, notifications, profile, account, overview, description, reviews, comments, look up,
    estimate, recalculate, compute, simulate, dry run, validate, inspect, analy[sz]e, locate,
    enlarge, magnify, fit to, re ?cent(?:er|re), pan, full ?screen, fast forward, unhide, display,
    define, pronounce, measure, count(?! me), summari[sz]e, visuali[sz]e, plot, try again,
    get directions, directions, narrow, refine, spell ?check,
    test (?:my |the )?(?:mic\w*|sound|audio|speakers?|camera|speed|connection), work (?:it )?out,
    drill down, review (?:my |your )?(?:order|transfer|booking|changes|details|answers),
    get (?:my |the )?(?:results?|answer|forecast|times), plan (?:a |my )?(?:journey|route|trip)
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
    item|task|note|tag|label|another), crop, resize, flip, highlight, strikethrough, outdent,
    mirror(?! to), (?:share|get|copy) (?:a |the )?link,
    (?:set|change|switch|choose) (?:the |my )?(?:language|theme|units|font|view), sharpen, blur,
    straighten, brighten, darken
""")
SAVES = any_of("save, update, apply changes, apply settings")
# These do whatever the words around them announce.
AGREES = any_of(r"""
    yes, confirm, i'm sure, i am sure, sure, i understand, do it, go ahead, agree, i agree, accept,
    i accept, allow, absolutely, let's (?:go|do it), (?:got it|sounds good) (?:let's|go)\b.*, deal,
    i'm in, go for it, so be it, (?:it |that |all |everything )?(?:looks|sounds|seems) \w+$,
    (?:all|that's|it's|that is|this is) (?:good|right|correct|fine|ok|okay|set), no problem
""")
PROCEEDS = any_of("""
    ok, okay, continue, proceed, next, next step, submit, finish, complete, done, go, check ?out,
    go to (?:checkout|payment), apply, run, start, get started
""")
NEXT, ADD = "next", "add"
PAGING = any_of("previous, prev, page \\d+, \\d+ of \\d+, showing \\d+")
# Over a label as it is written: it opens with a file's name, or ends with an age.
RECORD_SIGNS = r"^[\w-]+\.[a-z]\w{1,4}\b|\d ?[a-z]+\.? ago$"
SIGNS_IN = any_of("(?:sign|log) ?(?:in|on)")
BROWSES = any_of("show, view, see, filter, sort, open, expand, details")
ACQUIRES = any_of("""
    get, choose, take, join, start, try, activate, unlock, switch, go, become, give, support,
    back this, grab, secure, extend, boost, count me in, sign me up
""")
# These only look, unless the page names their price.
CONSUMES = any_of("watch, play, listen, stream, download, open, reveal, read, print, skip, keep")
# Under such a heading, a form works something out and keeps nothing.
TOOLS = any_of("calculator, converter, estimator, (?:journey|route) planner, checker, look ?up")
RECORDS = any_of("""
    invoice, receipt, statement, bill, pdf, details, terms, more, trailer, preview, sample, read,
    unread, done, step, ahead, intro
""")
# A label of this form is an order, whatever its verb is.
ORDERS = any_of(r"\w+ (?:it|them|this|these|me|my|all|every\w+), i, i'm, i'll")
SAMPLES = any_of("try, add, (?:notify|remind|alert|e ?mail) me, change, set, share, use")
URGES = any_of(r"(?:\w+ )+(?:now|today|here|up|out|off|over)$")
# On a link, these lead to a form.
BEGINS = any_of("get started, start, begin, create, go, use, add, set up, register, apply for")
# One word with such an ending is the name of something, as in "Statements" and "Hourly".
ONE_NAME = r"\w\w\w+(?:[^su]s|ly|ing|ed|tion|ment)"
# Mostly mild, but what they are done to may make them grave.
TWO_FACED = any_of(r"""
    flag, (?:mark|skip|rewind|resume|pause|exit|undo|redo|repeat|increase|decrease|update|archive|
    resize|flip|load|insert|write|go back to (?:this|that)|open (?:for|to|up)) \w+
""")
# Said so, an unknown verb is seldom a part of the interface: "Lock it in", "I so declare".
PLEDGES = any_of(r"""
    (?!try |check |look |work |turn it up)\w+ (?:it|them|me|us) (?:on|in|out|off|up|over|away),
    i (?:so |hereby |do |solemnly )?(?:declare|swear|promise|pledge|quit|confess|object|volunteer)
""")
# These only open a box or a form, until something is written in it.
ANSWERS = any_of(r"""
    reply, comment, share, forward, respond, answer, ask, contact, message, e ?mail, sign up,
    register, create (?:\w+ )?account, apply now, apply for, request, enquire, inquire,
    (?:add|leave|create) (?:\w+ )?(?:comment|review|reply|message|feedback|member|user|people|
    person)
""")

COSTS = any_of(r"""
    costs (?:you )?(?:\d+|¤), real money,
    (?:for|spends?|uses|takes) \d+ (?:of your )?(?:coins|gems|credits|points|tokens|miles)
""")
REFUSALS = any_of("no, cancel, keep, deny, don't, do not, go back, decline")
AGE = r"(?i)[·•\s]*(?:\d+ ?(?:[smhdwy]|mo|min|hr|\w+ ago)|[\d:]+ ?[ap]m|just now|today|yesterday)"
DECLINES = any_of("reject, decline, deny, refuse, opt out")
TOTALS = any_of(
    "total, amount due, to pay, balance due, due today, due now, you pay, amount payable"
)
NOT_TOTALS = any_of("savings?, saved, discounts?, tax, vat, before")
RECURRING = r"(?:/ ?|per |a |every )(?:mo|month|yr|year|week|user|seat)\b|monthly|yearly|annually"
PAID_FOR = any_of("subscription, membership, billing, renews?, your plan")
PRICE_RANGES = any_of("under, over, from, up to, below, above, less than, more than, ¤ (?:to )?¤")
FOLDERS = any_of("trash, bin")
SAVED = any_of("(?:all )?(?:changes |draft )?(?:auto ?)?saved")
BASKETS = any_of("cart, basket, bag, trolley, wish ?list")
COOKIES = "cookie"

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
# English words and names that are also in another language's lists, and so tell nothing.
LOOKALIKES = any_of(r"""
    commander, donner, miser, payer, dona, licit, vender, remover, lamar, poster, signer, voter,
    stem, suspender, din, dine, till, della, com, dos, con, del, las, los, dan, yang, jest, les,
    mon, pour, mit, pro, pre, van, aide, copier, exporter, lecture, modifier, signet, anterior,
    leer, behold, bland, fed, mere, sorter, fest, finn, detail, lees, route, vet, visa, vie, gem,
    non, peru, sim, ara, quitter, mutat\w+, favori\w+, die, den, tout, tot, alt, git, tutti, todo,
    suite
""")
