"""What words mean on web pages in general. Each line is one group."""

from cdpagent.planners.direct.language.phrase import word_set


def _groups(table: str) -> list[tuple[str, ...]]:
    return [tuple(map(str.strip, line.split(","))) for line in table.strip().splitlines()]


SYNONYMS = _groups("""
    sign in, log in, log on, sign on
    sign out, log out, log off, sign off
    sign up, register, create account, create new account, join, join now
    settings, preferences, options, gear, cog, configuration
    cart, basket, bag, trolley, shopping cart, shopping bag, shopping basket
    delete, remove, trash, bin, trash can, erase, discard
    close, dismiss, x, cross, times, exit
    edit, modify, change, pencil
    next, next page, continue, proceed, forward
    previous, prev, previous page, back, go back
    search, find, magnifying glass, magnifier, lookup
    menu, hamburger, burger, bars, navigation, main menu
    more, more options, more actions, three dots, dots, ellipsis, kebab, overflow, actions
    help, support, help center, help centre
    faq, frequently asked questions
    docs, documentation, manual
    home, home page, main page, start page, front page
    contact, contact us, get in touch
    about, about us, who we are
    account, profile
    accept, agree, i agree, allow
    reject, decline, deny, refuse
    ok, okay, got it
    like, thumbs up, heart, upvote
    dislike, thumbs down, downvote
    favorite, favourite, star, bookmark
    reply, respond, answer
    repost, retweet, reshare
    compose, new message, new email, write
    buy, purchase, buy now
    checkout, proceed to checkout, go to checkout
    add, plus, new, create
    increase, plus, increment
    decrease, minus, decrement
    refresh, reload
    pricing, prices, plans
    jobs, careers, vacancies
    notifications, alerts, bell
    attach, attachment, paperclip
    info, information, details
    terms, terms and conditions, terms of service, terms of use
    email, email address, mail
    phone, phone number, telephone, telephone number, mobile, mobile number, tel, cell
    zip, zip code, postcode, postal code
    first name, given name, forename
    last name, surname, family name
    name, full name
    username, user, user id, login, login name
    password, passcode, passphrase
    confirm, verify, repeat, retype, confirmation
    city, town
    state, province, county, region
    address, street, street address
    company, organisation, organization, employer
    birthday, date of birth, birth date, dob
    quantity, qty
    message, comment, body
    picture, photo, image
    shipping, delivery
    all, everything
    color, colour
    gray, grey
    center, centre
    usa, us, united states, united states of america, america
    uk, united kingdom, great britain, britain
""")

# Words that sound alike but that no spelling rule brings together.
HOMOPHONES = _groups("""
    2, to, too
    4, for, fore
    1, won
    8, ate
    buy, by, bye
    new, knew
    no, know
    hour, our
    there, their
    here, hear
    wear, where, ware
    weather, whether
    check, cheque, czech
    cache, cash
    suite, sweet
    flower, flour
    queue, cue
    red, read
    blue, blew
    cereal, serial
    size, sighs
    tax, tacks
    root, route
    close, clothes
    accept, except
    higher, hire
    principal, principle
    stationery, stationary
    sign, sine
    pair, pear
    piece, peace
    whole, hole
    board, bored
    course, coarse
    in, inn
""")

SYMBOLS = {
    **dict.fromkeys("×✕✖✗╳⨯", "x"),
    **dict.fromkeys("…⋯⋮", "more"),
    **dict.fromkeys("☰≡", "menu"),
    **dict.fromkeys("→›»>❯", "next"),
    **dict.fromkeys("←‹«<❮", "previous"),
    **dict.fromkeys("♥♡❤👍", "like"),
    **dict.fromkeys("★☆⭐", "star"),
    **dict.fromkeys("-−–", "minus"),
    **dict.fromkeys("✎✏", "edit"),
    **dict.fromkeys("🔍🔎", "search"),
    "+": "plus",
    "...": "more",
    "•••": "more",
    "⚙": "settings",
    "🗑": "delete",
    "🛒": "cart",
    "🔔": "notifications",
    "?": "help",
}

# A label with one of these words is not the label without it: "Save" is not "Don't save".
REVERSING = word_set("""
    not no dont never without non cancel undo stop disable delete remove clear reject decline deny
    block unsubscribe discard erase deactivate out off close reset report leave end
""")

# With one of these it is the very opposite, and is not even offered.
NEGATING = word_set("not dont never without non disable deactivate hide")

# Verbs for which an unspoken "all" in the label does no harm: "Accept all cookies".
SWEEPING_FREELY = word_set("accept allow reject decline deny see view show browse shop search")

# Words that make a description conditional or negative. No page's text can explain them.
HEDGES = word_set("""
    not dont never if unless except without or when until isnt doesnt maybe neither nor
""")

FILLERS = word_set("""
    the a an this that these those my our your his her their its of for to in on at by from with
    and is are was which who has have says say said saying called named labelled labeled titled
    about it me there here shown displayed him them
""")

# Nouns for one of several repeated things, and for parts of a page that need not be named on it.
ITEM_NOUNS = word_set("""
    result item product post article row story email mail message card headline entry listing
    comment review tweet line record option thing hit match video file task order offer deal
""")
PART_NOUNS = word_set("""
    section area part panel group list table page form screen user person box block widget change
    menu dialog popup window modal banner bar column category heading question text word field
""")

# What people call each kind of block.
REGIONS = {
    "navigation": "navigation nav navbar menu sidebar",
    "banner": "header top banner",
    "contentinfo": "footer bottom",
    "complementary": "sidebar side aside",
    "dialog": "dialog popup modal window prompt",
    "alert": "alert notification notice warning",
    "main": "main content",
    "search": "search",
    "menu": "menu dropdown",
    "table": "table",
    "form": "form",
}
