#!/bin/bash
# Calibre-Web, with a library of made-up books. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet calibreweb==0.6.27 flask==3.1.3 sqlalchemy==2.0.59
package=$(echo "$PWD"/venv/lib/python3*/site-packages/calibreweb)
# Fetch Metadata would search other hosts. Only an admin can look for updates, and Sam is none.
rm "$package"/cps/metadata_provider/[a-z]*.py
mkdir -p seed/library && cd seed
HOME=$PWD/.. CALIBRE_DBPATH=$PWD PYTHONPATH=$package ../venv/bin/python - <<'END'
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from cps import config_sql, constants, db, ub
from sqlalchemy import Float, create_engine
from werkzeug.security import generate_password_hash

library = create_engine(
    "sqlite:///library/metadata.db", execution_options={"schema_translate_map": {"calibre": None}}
)
db.Books.__table__.c.series_index.type = Float()  # as in a library that Calibre made
db.Base.metadata.create_all(library)
with library.begin() as connection:

    def add(table, **row):
        (found,) = (one for one in db.Base.metadata.tables.values() if one.name == table)
        return connection.execute(found.insert(), row).lastrowid

    known = {}

    def link(book, table, column, **row):
        key = table, *row.values()
        known[key] = known.get(key) or add(table, **row)
        add(f"books_{table}_link", book=book, **{column: known[key]})

    add("library_id", uuid=str(uuid4()))
    for day, (title, author, tag, publisher, year, text) in enumerate([
        ("The Silent Harbour", "Helen Marsh", "Crime", "Gull Press", 2015, "A boat comes home with nobody on board."),
        ("Murder at the Mill", "Helen Marsh", "Crime", "Gull Press", 2018, "The miller is found dead on market day."),
        ("Soups for Winter", "Maria Costa", "Cooking", "Ladle Books", 2020, "Sixty recipes for cold evenings."),
        ("Bread at Home", "Maria Costa", "Cooking", "Ladle Books", 2012, "Simple loaves for a small oven."),
        ("Walking in Wales", "Oliver Grant", "Travel", "Compass House", 2009, "Thirty walks along the coast."),
        ("The Last Comet", "Nina Patel", "Science Fiction", "Orbit Lane", 2021, "Two sisters chase a comet to Jupiter."),
        ("Old Printer Manual", "Tom Baxter", "Manuals", "Office Press", 1999, "How to change the ribbon."),
        ("A Year in the Garden", "Grace Wood", "Gardening", "Compass House", 2017, "What to plant in each month."),
    ], 1):
        path, sort = f"{author}/{title} ({day})", ", ".join(author.split()[::-1])
        book = add(
            "books", title=title, sort=title, author_sort=sort, path=path, uuid=str(uuid4()),
            timestamp=datetime(2024, 5, day), pubdate=datetime(year, 3, 10),
        )
        Path("library", path).mkdir(parents=True)
        Path("library", path, f"{title} - {author}.txt").write_text(text)
        add("data", book=book, format="TXT", uncompressed_size=len(text), name=f"{title} - {author}")
        add("comments", book=book, text=f"<p>{text}</p>")
        link(book, "authors", "author", name=author, sort=sort)
        link(book, "tags", "tag", name=tag)
        link(book, "publishers", "publisher", name=publisher, sort=publisher)
        link(book, "languages", "lang_code", lang_code="eng")

ub.init_db("app.db")
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(".")[0])
settings = ub.session.query(config_sql._Settings).one()
settings.config_calibre_dir, settings.config_ratelimiter = "library", False
settings.config_random_books = 0
sam = ub.session.query(ub.User).filter_by(name="admin").one()
sam.name, sam.email = "sam", "sam@example.com"
sam.password = generate_password_hash("maple-river-42", "pbkdf2:sha256:1000")
sam.role &= ~constants.ROLE_ADMIN
sam.sidebar_view &= ~constants.DETAIL_RANDOM
for name, books in [("Book club", [1]), ("Weekend", [4, 5])]:
    shelf = ub.Shelf(name=name, user_id=sam.id, is_public=0)
    ub.session.add(shelf)
    for order, book in enumerate(books, 1):
        shelf.books.append(ub.BookShelf(book_id=book, order=order, ub_shelf=shelf))
ub.session.commit()
END
