"""Words that pages and people use for one another. Each line is one group."""


def _groups(table: str) -> list[tuple[str, ...]]:
    return [tuple(map(str.strip, line.split(","))) for line in table.strip().splitlines()]


SYNONYMS = _groups("""
    sign in, log in, log on, sign on
    sign out, log out, log off, sign off
    sign up, register, create account, create new account, join, join now
    settings, preferences, options, gear, cog, configuration
    cart, basket, bag, trolley, shopping cart, shopping bag, shopping basket
    delete, remove, trash, bin, trash can, erase, move to trash, move to bin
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
    print, printer
    home, home page, main page, start page, front page
    contact, contact us, get in touch
    about, about us, who we are
    account, profile
    accept, agree, i agree, allow
    select, choose, pick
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
    accept, confirm
    accept, approve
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
    last week, previous week
    last month, previous month
    last year, previous year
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
    usd, dollars, us dollars
    eur, euros
    gbp, pounds, british pounds
    canceled, cancelled
    license, licence
    catalog, catalogue
""")

# These stand for one another only beside the rest of a label: "clear my cart" is "Empty cart",
# but "clear" alone is not "Empty".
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
    contact, message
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
