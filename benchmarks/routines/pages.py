"""Five pages, drawn plainly for recording and then redesigned by a seed. Model-labelled.

A page notes in `log` what is pressed, and `effects()` adds the fields that were changed.
"""

import random
from dataclasses import dataclass
from html import escape

# A label, how a redesign may slightly reword it, and its look-alikes, which mean something else.
LABELS = {
    "Description": ("Description *|Description:|Enter a description|Expense description", "Description of last claim|Private description"),
    "Amount": ("Amount (USD)|Amount *|Enter the amount|Amount (required)|Total amount", "Tip amount|Amount already paid|Account"),
    "Category": ("Category:|Choose a category|Expense category", "Subcategory|Tax category"),
    "Billable": ("Billable?|Billable expense|This is billable", "Non-billable|Billable to another team"),
    "Submit report": ("Submit the report|Send report|Submit|SUBMIT REPORT|Submit your report", "Submit review|Resubmit report|Submit and delete report"),
    "Street": ("Street address|Street *|Your street", "Previous street|Street of neighbour"),
    "City": ("Town|City *|City:", "City of birth|Country"),
    "Email": ("E-mail|Email address|Your email|Your e-mail address", "Manager's email|Email subject|Recovery email"),
    "Save": ("Save changes|Save now|Save details|SAVE", "Save as draft|Save and publish|Don't save"),
    "Approve": ("Approve now|APPROVE|Approve invoice", "Unapprove|Approve all|Disapprove"),
    "Delete": ("Remove|Delete invoice|DELETE", "Delete all|Undelete"),
    "Confirm": ("Confirm now|CONFIRM|Yes, confirm", "Confirm all|Don't confirm"),
    "Advanced": ("Advanced settings|ADVANCED", "Advance payment|Reset advanced"),
    "Weekly digest": ("Weekly Digest|The weekly digest|Weekly digest (optional)", "Daily digest|Weekly digest for everyone"),
    "Product news": ("Product News|Our product news", "Partner product news|Product recalls"),
    "Language": ("Your language|Select language|Language:", "Second language|Language level"),
    "Add to cart": ("Add to basket|Add to your cart|Add to bag", "Add to wish list|Add all to cart"),
    "Promo code": ("Coupon code|Enter promo code|Promo code (optional)", "Postal code|Gift card code"),
    "Gift wrap": ("Gift-wrap|Gift wrap?|Gift wrap this", "Gift card|No gift wrap"),
    "Apply": ("Apply now|APPLY|Apply code", "Apply for credit|Reapply"),
}  # fmt: skip
OTHER_ROWS = {
    "Taxi to airport": "Taxi from airport",
    "Hotel in March": "Hotel in May",
    "Desk lamp": "Desk lamp shade",
    "Blue mug": "Blue jug",
}
SCRIPT = """<script>const log = [], part = key => document.querySelector(`[data-k="${key}"]`);
const fields = () => [...document.querySelectorAll('input[data-k]:not([type=button]), select')];
const value = one => one.type === 'checkbox' ? one.checked : one.value;
const first = new Map(fields().map(one => [one, value(one)]));
const effects = () => [...log, ...fields().filter(one => value(one) !== first.get(one))
  .map(one => `${one.dataset.k}=${value(one)}`)].sort();
function press(one) {
  const {k, says, opens} = one.dataset;
  log.push(k);
  if (opens === 'more') { one.ariaExpanded = 'true'; part('more').hidden = false; }
  if (opens === 'ask') part('ask').showModal();
  one.closest('dialog')?.close();
  if (says) part('status').textContent = `${says} (${log.length})`;
}
document.querySelector('dialog[data-at-once]')?.showModal();</script>"""


class Design:
    """With no seed it is the plain page. `spoil` is the key of a control to swap for its like."""

    def __init__(self, seed=None, spoil=None):
        self.chance, self._is_new, self._spoil = random.Random(seed), seed is not None, spoil
        self._strays = []
        self._form = self._pick("lines", "table", "wrapped", "columns")
        self._groups = self._pick("fieldset", "section", "flat")
        self._rows = self._pick("table", "cards", "list", "plain")
        self._buttons = self._pick("button", "input", "role", "link")

    def _pick(self, *ways):
        return self.chance.choice(ways) if self._is_new else ways[0]

    def _mixed(self, parts):
        parts = list(parts)
        if self._is_new and self.chance.random() < 0.7:
            self.chance.shuffle(parts)
        return parts

    def _named(self):
        word = f"x{self.chance.getrandbits(28):x}"
        return word, f'id={word} class="c{self.chance.getrandbits(20):x}"'

    def _control(self, key, label, draw):
        """A spoilt one gets a look-alike label, or keeps its own and belongs to something else."""
        if key == self._spoil:
            if self.chance.random() < 0.25:
                self._strays.append(draw("other", label))
                return draw("other", "Help")
            return draw("other", self.chance.choice(LABELS[label][1].split("|")))
        ways = LABELS.get(label, ("",))[0]
        own = random.Random(f"{label} {self._salt}")  # one label is reworded alike everywhere
        is_reworded = self._is_new and ways and own.random() < 0.3
        return draw(key, own.choice(ways.split("|")) if is_reworded else label)

    def field(self, key, label, options=None, kind="text", on=False):
        def draw(key, label):
            name, marks = self._named()
            marks += f" name={name} data-k={key}"
            choices = "".join(f"<option>{one}" for one in options or ())
            box = f"<input type={kind} {marks} {'checked' * on}>"
            box = f"<select {marks}>{choices}</select>" if options else box
            text = f"<label for={name}>{escape(label)}</label>"
            return {
                "lines": f"<p>{text} {box}</p>",
                "table": f"<table><tr><td>{text}<td>{box}</table>",
                "wrapped": f"<div><div><label>{escape(label)} {box}</label></div></div>",
                "columns": f"<div style='display:grid;width:20em'>{text}{box}</div>",
            }[self._form]

        return self._control(key, label, draw)

    def button(self, key, label, says="", opens=""):
        def draw(key, label):
            marks = f'{self._named()[1]} data-k="{key}" data-says="{says}" data-opens="{opens}"'
            marks += ' onclick="press(this); return false"' + " aria-expanded=false" * (
                opens == "more"
            )
            return {
                "button": f"<button type=button {marks}>{escape(label)}</button> ",
                "input": f'<input type=button {marks} value="{escape(label)}"> ',
                "role": f"<span role=button tabindex=0 {marks}>{escape(label)}</span> ",
                "link": f"<a href=# {marks}>{escape(label)}</a> ",
            }[self._buttons]

        return self._control(key, label, draw)

    def group(self, title, *parts):
        inside = "".join(self._mixed(parts))
        return {
            "fieldset": f"<fieldset><legend>{title}</legend>{inside}</fieldset>",
            "section": f"<section><h2>{title}</h2>{inside}</section>",
            "flat": f"<h2>{title}</h2>{inside}",
        }[self._groups]

    def rows(self, rows, *actions):
        drawn = []
        for title, price in self._mixed(rows):
            keys = [f"{label} {title}" for label, *_ in actions]
            if self._spoil in keys and self.chance.random() < 0.6:
                title, keys = OTHER_ROWS[title], ["other"] * len(keys)
            pairs = zip(keys, actions, strict=True)
            buttons = "".join(self.button(key, *action) for key, action in pairs)
            drawn.append(
                {
                    "table": f"<tr><td>{title}<td>{price}<td>{buttons}",
                    "cards": f"<article><h3>{title}</h3><p>{price}</p>{buttons}</article>",
                    "list": f"<li>{buttons}<b>{title}</b> <div>{price}</div></li>",
                    "plain": f"<div><div>{price}</div><div>{title}</div><div>{buttons}</div></div>",
                }[self._rows]
            )
        around = {
            "table": "<table><tr><th>Item<th>Price<th>Actions{}</table>",
            "list": "<ul>{}</ul>",
        }
        return around.get(self._rows, "<div>{}</div>").format("".join(drawn))

    def page(self, title, *parts, last=""):
        links = "".join(
            f"<a href=/{one}>{one}</a> " for one in self._mixed(["Home", "Help", "Team"])
        )
        body = "".join(self._mixed(parts))
        body = self._pick("<main>{}</main>", "<div>{}</div>", "<main><div style='height:900px'></div>{}</main>").format(
            f"<h1>{title}</h1>{body}<div>{last}</div>"
        )  # fmt: skip
        strays = "".join(self._strays)
        strays = (
            strays and f"<aside><fieldset><legend>Newsletter</legend>{strays}</fieldset></aside>"
        )
        notice = f"<p role=status data-k=status></p>{self._cookies()}"
        return (
            f"<html lang=en><title>{title}</title><nav>{links}</nav>{body}{strays}{notice}{SCRIPT}"
        )

    def _cookies(self):
        labels = self._pick(["Accept all", "Reject all"], ["Got it"], ["Accept", "Only necessary"])
        close = "onclick=this.parentNode.remove()"
        inside = "<p>We use cookies.</p>" + "".join(
            f"<button {close}>{it}</button>" for it in labels
        )
        floating = "position:fixed;left:0;right:0;bottom:0;background:#eee"
        return self._pick(
            "",
            "",
            f"<dialog data-at-once>{inside}</dialog>",
            f"<div style='{floating};height:30%'>{inside}</div>",
            f"<div style='{floating};top:0'>{inside}</div>",
        )

    @property
    def _salt(self):
        return self._form, self._groups, self._rows, self._buttons


def expense(it):
    return it.page(
        "New expense",
        it.field("what", "Description"),
        it.field("amount", "Amount"),
        it.field("kind", "Category", ["Meals", "Travel", "Office"]),
        it.field("billable", "Billable", kind="checkbox"),
        it.field("notes", "Notes"),
        last=it.button("submit", "Submit report", "Report sent") + it.button("draft", "Save draft"),
    )


def addresses(it):
    def address(kind):
        return it.group(
            f"{kind} address",
            it.field(f"{kind}-street", "Street"),
            it.field(f"{kind}-city", "City"),
        )

    contact = it.group("Contact", it.field("email", "Email"), it.field("phone", "Phone"))
    save = it.button("save", "Save", "Your details were saved") + it.button("cancel", "Cancel")
    return it.page("Your details", address("Billing"), address("Shipping"), contact, last=save)


def invoices(it):
    rows = [("Taxi to airport", "$40"), ("Hotel in March", "$310"), ("Hotel in April", "$280"), ("Team lunch", "$95")]  # fmt: skip
    table = it.rows(rows, ("Approve", "Approved"), ("Delete", "", "ask"))
    buttons = it.button("confirm", "Confirm", "Invoice deleted") + it.button("keep", "Keep it")
    return it.page(
        "Invoices", table, last=f"<dialog data-k=ask><p>Are you sure?</p>{buttons}</dialog>"
    )


def settings(it):
    more = it.field("language", "Language", ["English", "French"]) + it.field("zone", "Time zone")
    mail = [it.field("digest", "Weekly digest", kind="checkbox"), it.field("news", "Product news", kind="checkbox", on=True)]  # fmt: skip
    return it.page(
        "Settings",
        it.group("Notifications", *mail, it.field("alerts", "Security alerts", kind="checkbox")),
        f"<div>{it.button('advanced', 'Advanced', opens='more')}<div data-k=more hidden>{more}</div></div>",
        last=it.button("save", "Save", "Settings saved"),
    )


def shop(it):
    rows = [("Desk lamp", "$26"), ("Floor lamp", "$54"), ("Blue mug", "$9"), ("Red mug", "$9")]
    extras = it.field("promo", "Promo code"), it.field("wrap", "Gift wrap", kind="checkbox")
    order = it.group("Your order", *extras, it.button("apply", "Apply", "Code applied"))
    return it.page("Shop", it.group("Products", it.rows(rows, ("Add to cart", "Added"))), order)


@dataclass(frozen=True)
class Scenario:
    """`steps` holds each command, and the effect that it has."""

    draw: object
    steps: dict[str, str]

    @property
    def name(self):
        return f"the {self.draw.__name__} chore"


SCENARIOS = [
    Scenario(expense, {
        "type Taxi in description": "what=Taxi", "type 40 in amount": "amount=40",
        "set the category to travel": "kind=Travel", "tick billable": "billable=true",
        "click submit report": "submit",
    }),
    Scenario(addresses, {
        "type 4 Mill Lane in the shipping street": "Shipping-street=4 Mill Lane",
        "type Leeds in the shipping city": "Shipping-city=Leeds",
        "type York in the billing city": "Billing-city=York",
        "type sam@example.com in email": "email=sam@example.com", "click save": "save",
    }),
    Scenario(invoices, {
        "click approve for taxi to airport": "Approve Taxi to airport",
        "click delete for hotel in March": "Delete Hotel in March", "click confirm": "confirm",
    }),
    Scenario(settings, {
        "tick weekly digest": "digest=true", "untick product news": "news=false",
        "click advanced": "advanced", "set the language to French": "language=French",
        "click save": "save",
    }),
    Scenario(shop, {
        "add the desk lamp to the cart": "Add to cart Desk lamp",
        "add the blue mug to the cart": "Add to cart Blue mug",
        "type SPRING in promo code": "promo=SPRING", "tick gift wrap": "wrap=true",
        "click apply": "apply",
    }),
]  # fmt: skip
