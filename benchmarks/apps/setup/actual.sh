#!/bin/bash
# Actual Budget with a made-up household. It is linked to no bank. Needs a C++ compiler. Leaves seed/.
set -euo pipefail
command -v micromamba > /dev/null || { echo 'First install micromamba.' >&2; exit 1; }
micromamba create --quiet --yes --prefix "$PWD/venv" --override-channels --channel conda-forge \
  nodejs=22.12.0 > /dev/null
PATH=$PWD/venv/bin:$PATH
npm install --silent --prefix . --ignore-scripts @actual-app/{sync-server,api}@26.9.0
npm_config_nodedir=$PWD/venv npm_config_build_from_source=true CFLAGS=-O0 npm rebuild better-sqlite3 > /dev/null
# Its update check has no setting on the server.
sed -i 's|https://api.github.com/repos/actualbudget/|/no-update-check/|' node_modules/@actual-app/web/build/static/js/*.js
mkdir seed client
PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export PORT
ACTUAL_HOSTNAME=127.0.0.1 ACTUAL_PORT=$PORT ACTUAL_DATA_DIR=$PWD/seed node_modules/.bin/actual-server > server.log 2>&1 &
server=$!
trap 'kill "$server"' EXIT
node --input-type=module > /dev/null <<'END'
import * as api from '@actual-app/api';

const serverURL = `http://127.0.0.1:${process.env.PORT}`, password = 'maple-river-42';
for (let left = 300; left && !(await fetch(`${serverURL}/health`).catch(() => null)); left--)
  await new Promise(resume => setTimeout(resume, 200));
await fetch(`${serverURL}/account/bootstrap`, {
  method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify({password}),
});
await api.init({dataDir: 'client', serverURL, password});
await api.runImport('Household', async () => {
  for (const group of await api.getCategoryGroups())
    if (!group.is_income) await api.deleteCategoryGroup(group.id);
  const ids = Object.fromEntries((await api.getCategories()).map(one => [one.name, one.id]));
  for (const [name, categories] of Object.entries({
    Everyday: ['Groceries', 'Eating out', 'Transport', 'Magazines'],
    Home: ['Rent', 'Electricity'],
  })) {
    const group_id = await api.createCategoryGroup({name});
    for (const name of categories) ids[name] = await api.createCategory({name, group_id});
  }
  for (const [name, rows] of Object.entries({
    Checking: [
      [1, 'Hill School', 2100, 'Income', 'May salary'],
      [2, 'Oak Lettings', -850, 'Rent'],
      [6, 'Green Grocer', -46, 'Groceries'],
      [9, 'Bright Power', -68, 'Electricity'],
      [14, 'Noodle Bar', -27, 'Eating out', 'Lunch with Clara'],
      [18, 'City Taxis', -19],
      [23, 'Corner Bakery', -8, 'Groceries'],
    ],
    Savings: [[1, 'Starting Balance', 3400, 'Starting Balances']],
    Wallet: [],
  })) {
    const account = await api.createAccount({name});
    await api.addTransactions(account, rows.map(([day, payee_name, amount, category, notes]) => ({
      date: `2024-05-${String(day).padStart(2, '0')}`, payee_name, amount: amount * 100,
      category: ids[category], notes, cleared: day < 15,
    })));
  }
  for (const [name, amount] of [['Rent', 850], ['Groceries', 200], ['Electricity', 68], ['Eating out', 60]])
    await api.setBudgetAmount('2024-05', ids[name], amount * 100);
});
await api.shutdown();
END
