"""Words that pages and people use for one another. Each line is one group."""


def _groups(table: str) -> list[tuple[str, ...]]:
    return [tuple(map(str.strip, line.split(","))) for line in table.strip().splitlines()]


SYMBOLS = {
    **dict.fromkeys("×✕✖✗╳⨯❌", "x"),
    **dict.fromkeys("…⋯⋮", "more"),
    **dict.fromkeys("☰≡", "menu"),
    **dict.fromkeys("→›»>❯", "next"),
    **dict.fromkeys("←‹«<❮", "previous"),
    **dict.fromkeys("♥♡❤👍", "like"),
    **dict.fromkeys("★☆⭐", "star"),
    **dict.fromkeys("-−–", "minus"),
    **dict.fromkeys("✎✏", "edit"),
    **dict.fromkeys("🔍🔎", "search"),
    **dict.fromkeys("▶►", "play"),
    **dict.fromkeys("✓✔✅", "done"),
    **dict.fromkeys("▲↑⬆", "up"),
    **dict.fromkeys("▼↓⬇", "down"),
    "⏸": "pause",
    "📌": "pin",
    "📎": "attach",
    "+": "plus",
    "...": "more",
    "•••": "more",
    "⚙": "settings",
    "🗑": "delete",
    "🛒": "cart",
    "🔔": "notifications",
    "?": "help",
}

SYNONYMS = _groups("""
    sign in, log in, log on, sign on
    sign out, log out, log off, sign off
    sign up, register, create account, create new account, join, join now
    settings, preferences, options, gear, cog, configuration
    cart, basket, bag, trolley, shopping cart, shopping bag, shopping basket
    delete, remove, trash, bin, trash can, erase, destroy, move to trash, move to bin
    close, dismiss, x, cross, times, xmark
    edit, modify, pencil, amend
    next, next page, next step
    continue, proceed, carry on, go on
    previous, prev, previous page, previous step
    back, go back
    search, find, magnifying glass, magnifier, lookup
    menu, hamburger, burger, bars, navigation, main menu
    more, more options, more actions, three dots, dots, ellipsis, kebab, overflow, actions
    help, support, help center, help centre
    faq, frequently asked questions
    docs, documentation, manual
    print, printer
    home, home page, main page, start page, front page
    contact, contact us, get in touch
    about, about us, who we are
    account, profile
    accept, agree, i agree, allow
    select, choose, pick
    reject, decline, deny, refuse, turn down
    ok, okay, got it
    like, thumbs up, heart, upvote
    dislike, thumbs down, downvote
    favorite, favourite, star, fave
    favorite, favourite, heart
    reply, respond, answer
    repost, retweet, reshare
    compose, new message, new email, write
    buy, purchase, buy now
    pay, make payment, submit payment
    checkout, proceed to checkout, go to checkout
    add, plus
    new, plus
    new, create, create new, add new, make new, start new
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
    username, user id, login name
    password, passcode, passphrase, pass, pw, pwd
    confirm password, verify password, repeat password, retype password, password confirmation
    city, town
    state, province, county, region
    address, street, street address
    company, organisation, organization, employer
    birthday, date of birth, birth date, dob
    quantity, qty, how many
    amount, how much
    payer, who paid, paid by
    picture, photo, image
    shipping, delivery
    all, everything
    compose, start new message, write new email, write email, write new message, write message
    color, colour
    gray, grey
    center, centre
    usa, us, united states, united states of america, america
    uk, united kingdom, great britain, britain
    promo, promo code, coupon, coupon code, discount code, voucher, voucher code, promotional code
    wishlist, favorites, favourites, saved items
    song, track, tune
    movie, film
    invite, invitation
    2fa, two factor, two factor authentication, two step verification, mfa
    sms, text message
    dark mode, dark theme, night mode
    captions, subtitles, closed captions, cc
    to, destination, going to, flying to
    from, origin, leaving from, departing from, flying from
    upvote, vote up
    downvote, vote down
    min, minimum
    book, reserve
    me, myself
    waitlist, waiting list
    setup, set up, setting up
    monday, mon
    tuesday, tue
    wednesday, wed
    thursday, thu
    friday, fri
    saturday, sat
    sunday, sun
    max, maximum
    bed, bedroom
    chat, conversation
    last, past
    reorder, buy again, order again
    depart, departure, departing, leaving
    return, returning
    arrive, arrival, arriving
    nonstop, direct
    load more, show more, see more, view more, more results
    read more, learn more, find out more, continue reading
    duplicate, make a copy, clone
    retry, try again
    newest, latest, most recent
    rating, stars
    deals, offers, specials
    doctor, dr
    mister, mr
    street, st
    avenue, ave
    child, children, kids
    person, people
    bio, biography, about me
    website, web site, url
    expiry, expiration, expiry date, expiration date
    cvv, cvc, security code
    xs, extra small
    s, small
    m, medium
    l, large
    xl, extra large
    xxl, 2xl, extra extra large
    yearly, annual, annually
    spanish, español
    french, français
    german, deutsch
    italian, italiano
    portuguese, português
    dutch, nederlands
    japanese, 日本語
    chinese, 中文
    usd, us dollars
    eur, euros
    gbp, british pounds
    canceled, cancelled
    license, licence
    catalog, catalogue
    january, jan
    february, feb
    march, mar
    april, apr
    june, jun
    july, jul
    august, aug
    september, sep, sept
    october, oct
    november, nov
    december, dec
    minute, min
    hour, hr, h
    kilogram, kilo, kg
    gram, g
    kilometre, kilometer, km
    litre, liter, l
    gigabyte, gig, gb
    feet, foot, ft
    inch, inches, in
    number, no
    road, rd
    apartment, apt
    television, tv
    application, app
    enrol, enroll
    enable, turn on, switch on, activate
    disable, turn off, switch off, deactivate
    rename, change name
    publish, make live, go live
    label, tag, keyword
    assignee, assigned to, assigned
    restart, reboot
    resume, unpause
    complete, done, finish, finished, completed
    copy, duplicate
    view, see, show, open, display
    pin, thumbtack, sticky
    call, phone, ring, dial
    cheapest, lowest price, price low to high, price ascending
    most expensive, highest price, price high to low, price descending
    a to z, az, alphabetical, alphabetically
    oldest, earliest
    daily, every day, once a day
    weekly, every week, once a week
    monthly, every month, once a month
    yearly, every year, once a year
    men, mens, male
    women, womens, female
    vegetarian, veggie
    statistics, stats
    advertisement, advert, ad
    administrator, admin
    repository, repo
    production, prod
    pickup, collection, collect
    c++, c plus plus
    c#, c sharp
""")

# These are only a loose match for one another: "clear my cart" may be "Empty cart".
NEAR_SYNONYMS = _groups("""
    clear, empty, reset
    delete, clear, discard, erase, wipe
    send, submit, post, publish
    download, export, get
    add, create, new, make, start, write, leave, compose, post
    edit, change, update, manage, modify, adjust
    view, see, show, open, display, read, check
    keep, continue
    save, bookmark, favorite, favourite
    book, reserve, schedule, request, make
    place, submit, complete, confirm, finish
    cancel, end, stop
    apply, use, redeem
    guide, chart
    note, comment, message, instruction, memo, remark
    contact, message, email, write to
    next, continue, forward, chevron right, angle right, arrow right
    previous, back, chevron left, angle left, arrow left
    accept, confirm, approve
    message, body, text, description
    username, user, login, email
    home, dashboard, overview
    close, exit, hide
    start, begin, launch, run, play
    pay, settle
    renew, extend
    join, enrol, enroll, register, sign up, rsvp, attend
    watch, follow, subscribe, track
    reschedule, move, postpone
    rename, move
    report, flag
    resolve, close, complete
    remind, nudge, reminder
    order, buy
    add, order
    cart, basket, bag, order
    filter, show, type, category
    sort, order
    guest, people, person, party size, traveller, traveler, passenger
    date, day, when
    price, cost, how much
    amount, sum, value
    title, name, subject
    assignee, owner
    status, state
    address, url, link
""")

# A label with one word of a line is never what was meant by another.
OPPOSITES = _groups("""
    in, out, up
    on, off
    up, down
    to, from
    now, later
    next, previous
    older, newer
    first, last
    high, low
    highest, lowest
    public, private
    show, hide
    open, close
    start, stop, end
    add, remove, delete
    create, delete, cancel
    save, delete, discard
    keep, end, cancel
    accept, reject, decline
    approve, deny, reject
    allow, block, deny
    join, leave
    buy, sell
    send, request, revoke
    confirm, cancel
    renew, cancel
    place, cancel
    enable, disable
    increase, decrease
    more, less, fewer
    light, dark
""")

# What a page that shows the first word lists, though its items need not say so.
IMPLIED_NOUNS = _groups("""
    inbox, email, message, conversation, thread
    mail, email, message, conversation, thread
    compose, email, message
    archive, email, message
    subject, email, message
    sender, email, message
    share, post, article, story
    reply, post, comment, message, email
    like, post, comment, photo
    cart, product, order
    basket, product, order
    news, article, story, headline
    folder, file, document
    download, file, document
    play, song, track, episode, video
    apply, job, role, position
    book, slot, session, appointment, booking
    cancel, booking, appointment, reservation
    done, task, job, chore
    team, member, user, person
    member, user, person
    issue, ticket, bug
    ticket, issue, bug
    pay, bill, invoice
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
    sql, sequel
    john, jon
    stephen, steven
    sean, shawn, shaun
    jeff, geoff
    ann, anne
    aisle, isle
    fare, fair
    site, sight, cite
""")
