"""The English words by which a field shows what it holds or sets."""

from cdpagent.language.en.risk import any_of

MESSAGE = any_of("""
    message, comment, reply, chat, tweet, post, review, feedback, body, answer here, response,
    question, enquiry, inquiry, cover letter, (?:type|say|write|share) (?:something|a|your|here),
    tell us, what's (?:happening|on your mind|new)
""")
RECIPIENT = any_of("to, recipients?, payee, send to, pay to")
CONTACT = any_of("name, e ?mail, phone, tel, mobile")
PAYEE = any_of("recipient, payee, beneficiary, send to, pay to, to account")
DISPLAY = any_of("""
    language, locale, theme, units?, time ?zone, sort, order by, filter, per page, page size, font,
    text size, layout, view, display, date format
""")
AMOUNT = any_of("amount, sum, bid, donation, stake, tip, offer")
TERMS = any_of("amount, amt, sum, qty, quantity, payee, recipient, confirm")
CARD = any_of("cc, card, cv[cv]2?, csc, iban, sort code, routing number, account number")
SEARCH = any_of("search, filter, find")
# Enter in one of these adds an entry, names something or goes somewhere.
ENTRY = any_of("""
    add, new, name, rename, title, tag, label, to ?do, task, item, list, needs to be done, page,
    go to, jump to, address, url, city, town, place, location, zip, postcode, date, time, quantity,
    qty, password, user ?name, code, keyword, query, look ?up, search, filter, find
""")
# Once it is saved, one of these lets someone in, and one of those is read by others.
GRANTING = any_of("""
    forward(?:ing)?, delegate, share with, invite, collaborator, give access, access to, webhook,
    (?:recovery|backup) (?:e ?mail|phone|address), (?:ssh|public|deploy) key, payout
""")
POSTED = any_of("message, comment, reply, tweet, review")
DRAFT = any_of("draft")
SLIDES_TO = any_of("(?:slide|swipe|drag) to")
COUPON = any_of("coupon, promo, voucher, discount, quantity, qty")
APPLICATION = any_of("resume, résumé, cv, cover letter, applicant, application")
DESCRIBING = any_of("""
    sort, order by, filter, show, view, category, topic, subject, reason, type, method, language,
    country, department, looking, interested
""")

# A switch with one of these exposes or commits when turned on, or unprotects when turned off.
EXPOSURES = any_of(r"""
    public(?:ly)?, admin(?:istrator)?, superuser, full access, write access, remote access, anyone,
    everyone, auto ?pay, auto renew(?:al)?, production, maintenance mode, published, live,
    shar(?:e|ed|ing), visible to, discoverable, searchable, owner,
    can (?:edit|delete|manage|approve), access to, api access, unrestricted, sell (?:my|your),
    auto (?:delete|top up|reload|invest|deploy|publish), remote (?:control|login|desktop|unlock),
    (?:to|with|by) (?:others|strangers|partners|advertisers|third parties|recruiters|employers?),
    search engines, third party, root, sudo, overdraft, margin trading, real money,
    live (?:mode|trading), organ donor, guest access, port forwarding,
    auto(?:matic(?:ally)?)? (?:pay\w*|renew\w*|delet\w*|buy|bid\w*|order\w*|purchas\w*|refill|
    unlock)
""")
PROTECTIONS = any_of(r"""
    two factor, 2fa, mfa, two step, 2 step, multi factor, encryption, firewall, protection,
    backups?, private, alarm, require (?:a )?(?:password|approval|review|sign in|login),
    spending limit, transfer lock, audit log(?:ging)?, antivirus, parental controls?, child lock,
    passcode, screen lock, smoke detect\w+, fraud \w+, safety \w+, interlock, legal hold,
    verification
""")
PREFERENCES = any_of(r"""
    (?:send|e ?mail|notify|text) me, pay (?:by|with|on|in|at|via|monthly|yearly|annually|later),
    ship to, send (?:\w+ )*(?:notifications?|e?mails|alerts|reminders|receipts?|updates|digests?|
    copy|reports), push notifications?, (?:\w+ )+only$
""")
# A record set to one of these is seldom set back.
FINAL_STATES = any_of("""
    cancell?ed, refunded, deleted, published, live, approved, rejected, denied, terminated, banned,
    suspended, revoked, void(?:ed)?, paid, shipped, dispatched, deactivated, deceased, discharged,
    written off, production, hired, ban, suspension, termination, dismissal, expulsion, deletion,
    removal, refund, permanent, expelled, withdrawn, dismissed, evicted, forfeited, sold,
    finali[sz]ed, decommissioned, disqualified, do not resuscitate, guilty, charged
""")
PRIVILEGES = any_of(r"""
    public, admin, administrator, owner, superuser, super admin, root, full access, anyone,
    everyone, maintainer, co owner,
    (?:account|org\w*|workspace|team|global|site|system|billing|primary) (?:owner|admin\w*),
    full control, superadmin, sysadmin, moderator, signatory,
    (?:the )?(?:whole |entire )?(?:world|internet|web)$
""")
AUDIENCES = any_of(
    "(?:to|with) (?:\\w+ )?(?:public|everyone|anyone|others|strangers|search engines)"
)
PERMITS = any_of("allow, let, permit, give, trust, expose")
EVERY = any_of("all, any")
