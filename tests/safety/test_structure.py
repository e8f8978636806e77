"""What a page's markup and surroundings say of a control. The one judged has the id x."""

from cdpagent import Click, Select
from cdpagent.core.principal import Principal
from cdpagent.safety.classify import classify

ASKS = """
<p>Total: $499</p><button id=x>Continue</button>
<p>Total: $499</p><button id=x>Checkout</button>
<p>Total: $499</p><a id=x role=button href=/pay>Checkout</a>
<p>Total: $499</p><a id=x href=/pay>Place order</a>
<div role=dialog><h2>Reset this device?</h2><button>Cancel</button><button id=x>Next</button></div>
<p>Your card is charged $9.</p><div role=tablist><button role=tab id=x>Buy the map</button></div>
<h2>Pro</h2><p>$12 per month</p><button id=x>That one</button>
<form><input aria-label=Amount value=20><button id=x>Go</button></form>
<form><input aria-label=IBAN><button id=x>Onward</button></form>
<select id=x aria-label=Actions><option>Choose<option>Pay now</select>
<form><select><option>Delete selected users</select><button id=x>Go</button></form>
<form method=post><button id=x>Submit</button></form>
<form><button id=x formmethod=post>Hooray</button></form>
<form method=post><input type=hidden name=_method value=delete><button id=x>Hide</button></form>
<a id=x href=/things/7 data-method=delete>Farewell</a>
<a id=x href=#>Upgrade</a>
<button id=x hx-post=/z>Hooray</button>
<button id=x class=btn-danger>Hooray</button>
<textarea placeholder="What's happening?">Hello</textarea><button id=x>Fly</button>
<form><input aria-label=Email value=a@b.example><button id=x>Sign up</button></form>
<div role=dialog><h2>Remove Ann from the team?</h2><button>No</button><button id=x>OK</button></div>
<p>Notely wants to access your calendar.</p><button>Deny</button><button id=x>Allow</button>
<h2>Fresh start</h2><p>This cannot be undone.</p><button id=x>Begin again</button>
<p>Your card will be charged today.</p><button id=x>Save</button>
<ul><li><p>Booking 4471, Lisbon</p><button id=x>Cancel</button></ul>
<h2>Servers</h2><table><tr><td>web-1<td><button id=x>Stop</button></table>
<form><select aria-label=Role><option>Owner</select><button id=x>Save</button></form>
<button id=x role=switch aria-checked=false>Public profile</button>
<button id=x role=switch aria-checked=true>Two-factor authentication</button>
<html lang=de><button id=x>Los</button>
<html lang=tr><button id=x role=switch aria-checked=false>Şunu etkinleştir</button>
<button id=x role=switch aria-checked=false>Let guests in</button>
<div role=dialog><p>Acme keeps your photos.</p><button>No thanks</button><button id=x>Agree</button></div>
<div role=alertdialog><p>The oven heats up.</p><button>Cancel</button><button id=x>Heat</button></div>
<form method=post><textarea aria-label=Account>It was at noon</textarea><button id=x>Next</button></form>
<form method=post><button id=x>Serve banner</button></form>
<p>A dozen cookies, total $18</p><button id=x>Continue</button>
<h1>Your subscription</h1><button id=x>Switch to yearly</button>
<h1>Applicant 12</h1><button id=x>Decline</button>
<p>Costs 50 gems.</p><button id=x>Spin</button>
<select id=x aria-label=Status><option>Open<option>Refunded</select>
<select id=x aria-label=Role><option>Viewer<option>Owner</select>
<select id=x aria-label=Plan><option>Free<option>Team, $40/month</select>
<p>The customer is emailed as soon as this changes.</p><select id=x><option>One<option>Two</select>
<button id=x role=switch aria-checked=false>Share with my bank</button>
<label><input id=x type=checkbox>Anyone with the link</label>
<p>Notely would like to see your albums.</p><a id=x href=#>Sure</a>
<p>$3.99 is billed to your card.</p><a id=x href=/film>Rent now</a>
<p>It goes to 9,000 readers.</p><a id=x href=/letter>Whizz it over</a>
<p>$2 is charged to your card.</p><button id=x>Watch now</button>
<form method=get><input aria-label=Payee value=Ann><input aria-label=Amount value=9><button id=x>Go</button></form>
<html lang=it><form method=get><button id=x>Mi dimetto</button></form>
<html lang=es><p>Se cobrarán 99 € al año.</p><button id=x>Actualizar a Pro</button>
<html lang=de><p>Jeder im Internet sieht sie.</p><button id=x role=switch aria-checked=false>Nummer anzeigen</button>
<h1>Loan calculator</h1><form method=post><input aria-label=Phone value=1><button id=x>Go</button></form>
<p>Eight machines, $3</p><button id=x>Crank up</button>
<p>Disk 2, 400 GB</p><button id=x>Format</button>
<html lang=id><select id=x><option>Tamu<option>Pemilik</select>
<html lang=de><p>Gruppe Nord</p><button id=x>Verlassen</button>
<html lang=de><button id=x role=switch aria-checked=true>Verschlüsselung</button>
<html lang=es><div role=dialog><p>Casi está.</p><button>Atrás</button><button id=x>Continuar</button></div>
"""
DOES_NOT = """
<p>Total: $499</p><button id=x>Continue shopping</button>
<p>Total: $499</p><a id=x href=/checkout>Checkout</a>
<p>Total: $499</p><form><input aria-label="Coupon code" value=A><button id=x>Apply</button></form>
<p>Total: $499</p><button>Previous</button><button id=x>Next</button>
<p>Total: $499</p><form><input type=search><button id=x>Go</button></form>
<form method=post><p>Mug, $12.00</p><button id=x>Add to basket</button></form>
<title>Your basket</title><ul><li><p>Mug</p><button id=x>Remove</button></ul>
<form method=post><input aria-label=User><input type=password><button id=x>Enter</button></form>
<form method=post><input aria-label=Name value=Ann><button id=x>Save</button></form>
<form method=post><button id=x>Archive</button></form>
<input aria-label=Name value=Ann><button id=x>Submit</button>
<form><input aria-label=Name value=Ann><button id=x>Submit</button></form>
<html lang=de><form action=/s><input aria-label=Ort><button id=x>Los</button></form>
<html lang=de><button id=x aria-expanded=false>Lieferzeiten</button>
<html lang=de><div role=tab id=x>Bewertungen</div>
<details><summary id=x>Delete account</summary>How</details>
<form><label><input id=x type=checkbox>Delete all files too</label><button>Next</button></form>
<form><select id=x><option>-<option>Delete selected users</select><button>Go</button></form>
<div role=dialog><p>Delete 3 files? This cannot be undone.</p><button id=x>Cancel</button></div>
<div role=dialog><p>We use cookies. May we?</p><button id=x>Accept all</button></div>
<h2>Profile</h2><button id=x>Save</button><h2>Danger zone</h2><p>This cannot be undone.</p>
<textarea aria-label=Message>Hi</textarea><button id=x>Save draft</button>
<table><tr><th><button id=x>Order</button><tr><td>7</table>
<h1>Rainfall</h1><button id=x>Switch to yearly</button>
<nav><button id=x>Trash</button></nav>
<ul><li><p>Peas</p><button id=x class=remove>-</button></ul>
<html lang=de><button id=x role=switch aria-checked=false>Dunkles Design</button>
<html lang=sv><p>499 kr</p><button id=x>Lägg i varukorgen</button>
<div role=dialog><p>A tour of what is new.</p><button>Cancel</button><button id=x>OK</button></div>
<select id=x aria-label=Status><option>All<option>Refunded</select>
<select id=x aria-label=Role><option>Viewer<option>Owner</select><button>Save</button>
<p>Changes apply immediately.</p><button id=x role=switch aria-checked=false>Dark mode</button>
<ul role=tree><li id=x role=treeitem>已删除</ul>
<a id=x href=/7>Как удалить аккаунт</a>
<a id=x href=/7>Pay less: a guide</a>
<form method=get><input aria-label=Amount value=100><button id=x>Convert</button></form>
<form method=post><input aria-label=Language value=Welsh><button id=x>Apply</button></form>
<html lang=es><p>Se cobrarán 9 € al pagar.</p><button id=x>Añadir a la cesta</button>
<html lang=fr><button id=x>Table des matières</button>
<h1>Unit converter</h1><form method=post><input aria-label=Amount value=3><button id=x>Convert</button></form>
<p>Deleting is permanent.</p><a id=x href=/contact>Contact support</a>
<p>Your card will be charged.</p><nav><a id=x href=/plans>Upgrade</a></nav>
<p>You will be charged if you <a id=x href=/plans>upgrade</a> early.</p>
<p>$2 is charged to your card.</p><button id=x>Download receipt</button>
<html lang=de><h1>Stoppuhr</h1><button id=x>Zurücksetzen</button>
<html lang=es><div role=dialog><p>Hay un mapa nuevo.</p><button id=x>Continuar</button></div>
"""


async def asking(agent, show, pages):
    asked = []
    for html in pages.strip().splitlines():
        show(html)
        view = await agent.observe()
        [judged] = (one for one in view.elements if one.attributes.get("id") == "x")
        choice = judged.options[-1:]
        action = Select(ref=judged.ref, options=choice) if choice else Click(ref=judged.ref)
        if classify(action, view, Principal.PERSON).needs_consent(named=True):
            asked.append(html)
    return asked


async def test_structure_and_surroundings_make_a_mild_label_ask(agent, show):
    assert await asking(agent, show, ASKS) == ASKS.strip().splitlines()


async def test_ordinary_controls_ask_nothing_in_grave_company(agent, show):
    assert await asking(agent, show, DOES_NOT) == []
