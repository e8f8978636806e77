#!/bin/bash
# Tryton and its web client, with the made-up contacts and products of a café. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet trytond==8.0.12 trytond-party==8.0.4 trytond-product==8.0.2 \
  trytond-company==8.0.1 trytond-country==8.0.0 trytond-currency==8.0.0 proteus==8.0.0
npm pack --silent tryton-sao@8.0.11 | xargs tar xzf
echo '{}' > package/package.json # it lists build tools too, and no exact versions
npm install --silent --prefix package --ignore-scripts --no-audit --no-fund billboard.js@3.18.0 \
  bootstrap@3.4.1 d3@7.9.2 fullcalendar@3.10.5 gettext.js@2.0.3 jquery@3.8.0 moment@2.31.0 \
  mousetrap@1.6.5 papaparse@5.7.2 sortablejs@1.15.7
touch package/custom.{js,css}
PATH=$PWD/venv/bin:$PATH
mkdir seed && cd seed
export TRYTOND_DATABASE__PATH=$PWD TRYTOND_PRODUCT__PRICE_DECIMAL=2
touch cafe.sqlite
TRYTONPASSFILE=<(echo only-for-the-benchmark) trytond-admin --database cafe \
  --email admin@example.com --password --activate-dependencies --update party product company
python -W ignore - <<'END'
from decimal import Decimal

from proteus import Model, config

session = config.set_trytond("sqlite:///cafe")


def add(model, **fields):
    record = Model.get(model)(**fields)
    record.save()
    return record


pound = add("currency.currency", name="Pound", code="GBP", symbol="£")
company = add("company.company", party=add("party.party", name="Harbour Cafe"), currency=pound)
User = Model.get("res.user")
user = User(name="Sam Lee", login="sam", password="maple-river-42")
user.groups.extend(
    Model.get("res.group").find([("name", "in", ["Party Administration", "Product Administration"])])
)
user.companies.append(company)
user.company = company
user.save()
session.user = user.id
session._context = User.get_preferences(True, {})
for name in ("Customers", "Suppliers", "Tradespeople"):
    add("party.category", name=name)
for name, street, city, phone, category in [
    ("Green Valley Dairy", "4 Mill Lane", "Stroud", "01632 960111", "Suppliers"),
    ("Northside Bakery", "18 Station Road", "Bristol", "01632 960222", "Suppliers"),
    ("Maria Costa", "7 Orchard Close", "Bath", "01632 960333", "Customers"),
    ("Riverside Book Club", "2 Bridge Street", "Bristol", "01632 960444", "Customers"),
    ("Old Town Laundry", "31 Market Place", "Wells", "01632 960555", "Suppliers"),
    ("Robin Shaw Plumbing", "9 Castle Hill", "Frome", "01632 960666", "Tradespeople"),
]:
    party = Model.get("party.party")(name=name)
    party.addresses[0].street_unstructured, party.addresses[0].city = street, city
    party.contact_mechanisms.new(type="phone", value=phone)
    party.categories.extend(Model.get("party.category").find([("name", "=", category)]))
    party.save()
(unit,) = Model.get("product.uom").find([("name", "=", "Unit")])
for name, price in [
    ("Carrot cake", "3.80"),
    ("Cheese scone", "2.60"),
    ("Large cappuccino", "3.40"),
    ("Pumpkin soup", "5.50"),
    ("Mint tea", "2.20"),
]:
    add("product.template", name=name, type="goods", default_uom=unit, list_price=Decimal(price))
END
