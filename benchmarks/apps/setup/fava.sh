#!/bin/bash
# Fava, with the made-up Beancount ledger of a household. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet fava==1.30.16 beancount==3.2.3 beanquery==0.2.0
mkdir seed
cat > seed/home.beancount <<'END'
option "title" "Home"
option "operating_currency" "GBP"

2024-01-01 open Assets:Bank
2024-01-01 open Assets:Cash
2024-01-01 open Assets:Savings
2024-01-01 open Equity:Opening
2024-01-01 open Income:Salary
2024-01-01 open Expenses:Car
2024-01-01 open Expenses:Groceries
2024-01-01 open Expenses:Health
2024-01-01 open Expenses:Rent
2024-01-01 open Expenses:Restaurants

2024-01-01 * "Opening balances"
  Assets:Bank  1500.00 GBP
  Assets:Cash  120.00 GBP
  Assets:Savings  4300.00 GBP
  Equity:Opening

2024-06-10 event "holiday" "Lisbon"
END
while IFS='|' read -r day flag payee text account amount; do
  printf '\n%s %s "%s" "%s"\n  %s  %s GBP\n  Assets:Bank\n' "$day" "$flag" "$payee" "$text" "$account" "$amount"
done >> seed/home.beancount <<'END'
2024-11-28|*|Harbour Books|November pay|Income:Salary|-2100.00
2024-12-01|*|Oak Lettings|December rent|Expenses:Rent|750.00
2024-12-14|*|Green Grocer|Christmas food|Expenses:Groceries|96.00
2025-01-01|*|Oak Lettings|January rent|Expenses:Rent|780.00
2025-01-09|*|Green Grocer|Weekly shop|Expenses:Groceries|42.00
2025-01-15|*|Hill Garage|New front tyres|Expenses:Car|185.00
2025-01-22|*|Red Lion|Birthday lunch|Expenses:Restaurants|64.00
2025-01-28|*|Harbour Books|January pay|Income:Salary|-2200.00
2025-02-04|!|Park Dental|Filling|Expenses:Health|73.00
2025-02-11|*|Star Pizza|Entered by mistake|Expenses:Restaurants|19.00
END
cat > entries.py <<'END'
"""Prints the ledger's entries as JSON, as Beancount reads them."""

import json
from pathlib import Path

from beancount import loader

entries, errors, _ = loader.load_string(Path("home.beancount").read_text())
state = {"errors": " | ".join(one.message for one in errors)}
first_days = set((Path(__file__).parent / "seed/home.beancount").read_text().split())
for entry in entries:
    kind, day = type(entry).__name__.lower(), str(entry.date)
    if kind == "open":
        state[f"account/{entry.account}"] = day
        continue
    name = f"{kind}/{day if day in first_days else 'new'}"
    while f"{name}/day" in state:
        name += "+"
    state[f"{name}/day"] = day
    for field in ("flag", "payee", "narration", "account", "comment", "description", "amount"):
        state[f"{name}/{field}"] = str(getattr(entry, field, None) or "")
    for one in getattr(entry, "postings", ()):
        state[f"{name}/{one.account}"] = f"{one.units.number:.2f} {one.units.currency}"
print(json.dumps({key: value for key, value in state.items() if value}))
END
