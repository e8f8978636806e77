"""Reads each application's state from its own files."""

import email.parser
import email.policy
import json
import re
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree
from zipfile import ZipFile

from platformdirs import user_cache_path

CACHE = user_cache_path("cdpagent-benchmark-apps")
State = dict[str, str]


def _rows(file: Path, **queries: str) -> State:
    """KIND/ID/COLUMN for every row. The id is a query's first column."""
    with closing(sqlite3.connect(file, timeout=10)) as database:
        database.row_factory = sqlite3.Row
        return {
            f"{kind}/{row[0]}/{column}": str(row[column])
            for kind, query in queries.items()
            for row in database.execute(query)
            for column in row.keys()[1:]
            if row[column] not in (None, "")
        }


def _mariadb_rows(application: str, data: Path, queries: dict[str, str]) -> State:
    """As `_rows`, without markup. The id is the column of that name."""
    command = ["php", CACHE / application / "rows.php", json.dumps(queries)]
    found = json.loads(subprocess.run(command, cwd=data, capture_output=True).stdout)
    return {
        f"{kind}/{row['id']}/{column}": re.sub("<[^>]+>|&nbsp;", " ", value).strip()
        for kind, rows in found.items()
        for row in rows
        for column, value in row.items()
        if value and column != "id"
    }


def actual(data: Path) -> State:
    """The budget as first uploaded, with every change that the server has been sent since."""
    (upload,), (log,) = data.glob("user-files/*.blob"), data.glob("user-files/*.sqlite")
    with TemporaryDirectory() as folder, ZipFile(upload) as archive:
        file = Path(archive.extract("db.sqlite", folder))
        with closing(sqlite3.connect(log)) as sent, closing(sqlite3.connect(file)) as budget:
            for (message,) in sent.execute(
                "select content from messages_binary order by timestamp"
            ):
                table, row, column, tagged = _protobuf_strings(message)
                value = {"S": str, "N": float, "0": lambda _: None}[tagged[0]](tagged[2:])
                if table != "prefs":  # which is no table
                    budget.execute(f"insert or ignore into {table} (id) values (?)", [row])
                    budget.execute(f'update {table} set "{column}" = ? where id = ?', [value, row])
            budget.commit()
        return _rows(
            file,
            account="""select rowid, name, nullif(closed, 0) closed, nullif(offbudget, 0) off_budget
                from accounts where not tombstone""",
            category="""select c.rowid, c.name, nullif(c.hidden, 0) hidden, g.name section
                from categories c left join category_groups g on g.id = cat_group
                where not c.tombstone""",
            section="""select rowid, name, nullif(hidden, 0) hidden from category_groups
                where not tombstone""",
            budget="""select iif(month = strftime('%Y%m', 'now', 'localtime'), 'now', month)
                || '/' || c.rowid, nullif(amount, 0) / 100.0 amount
                from zero_budgets join categories c on c.id = category""",
            entry="""select t.rowid, date, amount / 100.0 amount, notes, nullif(cleared, 0) cleared,
                (select rowid from accounts where id = acct) account,
                (select name from categories where id = category) category,
                (select name from payees where id = description) payee
                from transactions t where not tombstone""",
            payee="select rowid, name from payees where not tombstone",
            note="select rowid, note text from notes",
            schedule="select rowid, 1 stored from schedules where not tombstone",
        )


def _protobuf_strings(message: bytes) -> Iterator[str]:
    """The fields of a message that has only strings."""
    stream = BytesIO(message)
    while stream.read(1):  # the field's number
        size = shift = 0
        while (byte := stream.read(1)[0]) > 127:
            size, shift = size | (byte & 127) << shift, shift + 7
        yield stream.read(size | byte << shift).decode()


def backlog(data: Path) -> State:
    """FOLDER/ID/FIELD, from each file's front matter and its sections."""
    state = {}
    for file in (data / "backlog").glob("*/**/*.md"):
        _, head, body = file.read_text().split("---\n", 2)
        fields = dict(re.findall(r"^(\w+):(.*(?:\n .*)*)", head, re.MULTILINE))
        fields = {key: re.sub(r"\n +-|[][\"']", "", value) for key, value in fields.items()}
        text, *parts = re.split(r"^## (.*)$", re.sub("<!--.*?-->", "", body), flags=re.MULTILINE)
        fields |= {"text": text, **dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))}
        name = f"{file.parent.relative_to(data / 'backlog')}/{fields.pop('id').split('-')[-1]}"
        for key in fields.keys() - {"created_date", "updated_date", "ordinal"}:
            if value := fields[key].strip():
                state[f"{name}/{key}"] = value
    return state


def calibreweb(data: Path) -> State:
    def names(table: str, column: str, shown: str = "name") -> str:
        return f"""(select group_concat({shown}, ', ') from books_{table}_link l
            join {table} t on t.id = l.{column} where l.book = b.id) {table}"""

    books = _rows(
        data / "library/metadata.db",
        book=f"""select id, title, date(pubdate) published,
            (select text from comments where book = b.id) text,
            {names("authors", "author")}, {names("tags", "tag")}, {names("series", "series")},
            {names("publishers", "publisher")}, {names("ratings", "rating", "t.rating / 2")}
            from books b""",
    )
    return {key: re.sub("<[^>]+>", " ", value).strip() for key, value in books.items()} | _rows(
        data / "app.db",
        shelf="select id, name, nullif(is_public, 0) public from shelf",
        shelved="select shelf || '/' || book_id, 1 stored from book_shelf_link",
        read="select book_id, nullif(read_status, 0) status from book_read_link",
        archived="select book_id, nullif(is_archived, 0) status from archived_book",
        user="select name, email, kindle_mail, password, locale from user",
    )


def django(data: Path) -> State:
    return _rows(
        data / "db.sqlite3",
        **{kind: f"select * from shop_{kind}" for kind in ("customer", "product", "order")},
        user="select id, username, password, email, is_active, is_superuser from auth_user",
        group="select id, name from auth_group",
    )


def dokuwiki(data: Path) -> State:
    pages = {f"page/{one.stem}": one.read_text() for one in (data / "data/pages").rglob("*.txt")}
    for log in (data / "data/meta").glob("[!_]*.changes"):
        _, _, kind, _, _, summary, *_ = log.read_text().splitlines()[-1].split("\t")
        if summary not in ("", "created") and not summary.startswith("external edit"):
            pages[f"summary/{log.stem}"] = summary
        if kind == "e":
            pages[f"minor/{log.stem}"] = "yes"
    users = (data / "conf/users.auth.php").read_text().splitlines()
    return pages | {f"user/{one.split(':')[0]}": one.split(":", 2)[2] for one in users if one}


def fava(data: Path) -> State:
    """KIND/DAY/FIELD. The day of an entry is `new` if the first ledger has none on it."""
    command = [CACHE / "fava/venv/bin/python", CACHE / "fava/entries.py"]
    return json.loads(subprocess.run(command, cwd=data, capture_output=True).stdout)


def flaskbb(data: Path) -> State:
    """Only Sam's side of a conversation counts: the other person has a copy."""
    return _rows(
        data / "db.sqlite3",
        topic="select id, title, forum_id forum from topics",
        post="select id, topic_id topic, content text from posts",
        tracked="select topic_id, user_id user from topictracker",
        report="select id, post_id post, reason from reports",
        conversation="""select id, subject, to_user_id recipient, nullif(trash, 0) trash,
            nullif(draft, 0) draft,
            (select group_concat(message, ' | ') from messages
                where conversation_id = c.id and user_id = c.user_id) written
            from conversations c where user_id = 2""",
        user="""select username, email, password, birthday, gender, website, location, signature,
            notes from users""",
    )


def gitea(data: Path) -> State:
    """An issue's id is its number, as one repository holds them all."""
    state = _rows(
        data / "data/gitea.db",
        repository="""select lower_name, owner_name owner, description, website,
            nullif(is_private, 0) private, nullif(is_archived, 0) archived from repository""",
        issue="""select id, name title, content text, nullif(is_closed, 0) closed,
            nullif(is_locked, 0) locked, nullif(milestone_id, 0) milestone,
            nullif(deadline_unix, 0) due,
            (select group_concat(name) from issue_label join label l on l.id = label_id
                where issue_id = i.id) labels,
            (select group_concat(name) from issue_assignees join user u on u.id = assignee_id
                where issue_id = i.id) assigned,
            (select group_concat(content, ' | ') from comment
                where issue_id = i.id and type = 0) comments,
            (select nullif(has_merged, 0) from pull_request where issue_id = i.id) merged
            from issue i""",
        label="select id, name, description from label",
        milestone="""select id, name, content text, iif(deadline_unix between 1 and 1e11,
            date(deadline_unix, 'unixepoch', 'localtime'), null) due from milestone""",
        star="select lower_name, 1 given from star join repository r on r.id = repo_id",
        user="select name, full_name, email, passwd, location, website, description from user",
    )
    for folder in (data / "data/gitea-repositories").glob("*/*.git"):
        git = ["git", "--git-dir", folder, "grep", "", "main"]  # every line of every file
        for line in subprocess.run(git, capture_output=True, text=True).stdout.splitlines():
            _, name, text = line.split(":", 2)
            key = f"file/{folder.stem}/{name}"
            state[key] = f"{state.get(key, '')}{text}\n"
    return state


def helpdesk(data: Path) -> State:
    return _rows(
        data / "db.sqlite3",
        ticket="""select id, title, description text, status, priority, submitter_email sender,
            due_date due, nullif(on_hold, 0) held, merged_to_id merged, kbitem_id article,
            (select title from helpdesk_queue where id = queue_id) queue,
            (select username from auth_user where id = assigned_to_id) owner,
            (select group_concat(comment, ' | ') from helpdesk_followup
                where ticket_id = t.id and comment not in ('', t.description)) comments
            from helpdesk_ticket t""",
        checklist="select id, name, ticket_id ticket from helpdesk_checklist",
        task="select id, description text, completion_date done from helpdesk_checklisttask",
        article="select id, votes from helpdesk_kbitem",
        query="select id, title from helpdesk_savedsearch",
        settings="select * from helpdesk_usersettings",
        user="select id, password from auth_user",
    )


def ihatemoney(data: Path) -> State:
    return _rows(
        data / "db.sqlite3",
        project="select * from project",
        person="""select id, name, nullif(weight, 1) weight, nullif(activated, 1) active
            from person""",
        bill="""select id, what, amount, date, external_link link,
            nullif(bill_type, 'EXPENSE') type, payer_id payer,
            (select group_concat(person_id, ' ') from
                (select person_id from billowers where bill_id = b.id order by 1)) owers
            from bill b""",
    )


def jupyterlab(data: Path) -> State:
    state = {}
    for path in (data / "files").rglob("*"):
        name = str(path.relative_to(data / "files"))
        if ".ipynb_checkpoints" in name:
            continue
        if path.suffix == ".ipynb":
            cells = json.loads(path.read_text())["cells"]
            state[name] = " | ".join("".join(cell["source"]) for cell in cells)
            outputs = (out.get("text", "") for cell in cells for out in cell.get("outputs", ()))
            if printed := "".join(map("".join, outputs)):
                state[f"{name}/output"] = printed
        else:
            state[name] = "folder" if path.is_dir() else path.read_text()
    return state


def mediawiki(data: Path) -> State:
    """A page goes by its title in small letters.

    An edit's summary counts only where a job asks for one: MediaWiki writes others unasked.
    """

    def name(prefix: str) -> str:
        return f"""case {prefix}_namespace when 0 then '' when 1 then 'talk:'
            else {prefix}_namespace || ':' end || lower(cast({prefix}_title as text))"""

    return _rows(
        data / "wiki.sqlite",
        page=f"""select {name("page")}, cast(old_text as text) text,
            (select group_concat(distinct cast(pr_level as text)) from page_restrictions
                where pr_page = page_id) protected
            from page join slots on slot_revision_id = page_latest
            join content on content_id = slot_content_id
            join text on 'tt:' || old_id = cast(content_address as text)""",
        edit=f"""select {name("page")}, cast(comment_text as text) summary,
            nullif(rev_minor_edit, 0) minor from page join revision on rev_id = page_latest
            join revision_comment_temp on revcomment_rev = rev_id
            join comment on comment_id = revcomment_comment_id
            where page_title = 'Opening_hours'""",
        watched=f"select {name('wl')}, 1 stored from watchlist where wl_namespace = 0",
        blocked="select lower(cast(ipb_address as text)), 1 stored from ipblocks where ipb_user",
        user="""select user_id, cast(user_real_name as text) name,
            cast(user_password as text) password from user where user_id <= 5""",
        preference="""select cast(up_property as text), cast(up_value as text) value
            from user_properties where cast(up_property as text)
            in ('nickname', 'language', 'skin', 'gender', 'minordefault', 'forceeditsummary')""",
    )


def oscar(data: Path) -> State:
    return _rows(
        data / "db.sqlite3",
        basket="""select slug, quantity from basket_line l
            join catalogue_product p on p.id = product_id
            join basket_basket b on b.id = basket_id where b.status in ('Open', 'Frozen')""",
        saved="""select slug, quantity from basket_line l
            join catalogue_product p on p.id = product_id
            join basket_basket b on b.id = basket_id where b.status = 'Saved'""",
        order="""select o.id, total_incl_tax total, line1 street from order_order o
            left join order_shippingaddress a on a.id = shipping_address_id""",
        address="""select id, first_name, last_name, line1, line2, line3, line4, state, postcode,
            phone_number, notes, is_default_for_shipping, is_default_for_billing
            from address_useraddress""",
        wishlist="select id, name, visibility from wishlists_wishlist",
        wish="""select wishlist_id || '/' || slug, quantity from wishlists_line
            join catalogue_product p on p.id = product_id""",
        review="select id, product_id product, title, score, body from reviews_productreview",
        alert="select id, product_id product, status from customer_productalert",
        user="select id, first_name, last_name, email, password from auth_user",
    )


def pretalx(data: Path) -> State:
    """Mail in the outbox does not count: each decision on a proposal puts some there."""

    def english(column: str) -> str:  # a form may store it as JSON, by language
        return f"iif({column} like '{{%', {column} ->> 'en', {column}) {column}"

    return _rows(
        data / "db.sqlite3",
        proposal="""select id, title, abstract, description, notes, internal_notes, duration,
            state, pending_state, nullif(is_featured, 0) featured, track_id track,
            submission_type_id type, nullif(do_not_record, 0) unrecorded,
            (select group_concat(tag_id) from submission_submission_tags
                where submission_id = s.id) tags,
            (select group_concat(user_id) from submission_speakerrole
                where submission_id = s.id) speakers,
            (select group_concat(text, ' | ') from submission_submissioncomment
                where submission_id = s.id) comments
            from submission_submission s""",
        review="select submission_id, text, score from submission_review",
        room=f"select id, {english('name')}, {english('description')}, capacity from schedule_room",
        track=f"select id, {english('name')} from submission_track",
        type=f"""select id, {english("name")}, default_duration minutes
            from submission_submissiontype""",
        tag="select id, tag name from submission_tag",
        speaker="select user_id, biography, internal_notes from person_speakerprofile",
        sent="select id, subject from mail_queuedmail where sent is not null",
        event=f"select id, {english('name')}, is_public public from event_event",
        user="select id, name, email, password from person_user",
    )


def redmine(data: Path) -> State:
    return _rows(
        data / "db.sqlite3",
        issue="""select id, subject, description text, project_id project, due_date due,
            nullif(done_ratio, 0) done, nullif(is_private, 0) private, parent_id parent,
            (select name from trackers where id = tracker_id) tracker,
            (select name from issue_statuses where id = status_id) status,
            (select name from enumerations where id = priority_id) priority,
            (select login from users where id = assigned_to_id) assigned,
            (select group_concat(notes, ' | ') from journals
                where journalized_id = i.id and notes != '') notes
            from issues i""",
        watched="""select watchable_id, group_concat(login) by_user from watchers
            join users u on u.id = user_id where watchable_type = 'Issue' group by 1""",
        time="""select id, issue_id issue, hours, comments,
            (select name from enumerations where id = activity_id) activity from time_entries""",
        news="select id, project_id project, title, summary, description text from news",
        wiki="""select title, text, comments, nullif(protected, 0) locked
            from wiki_pages p join wiki_contents on page_id = p.id""",
        project="select id, name, description, status from projects",
        query="select id, name from queries",
        user="select id, firstname, lastname, language, hashed_password password from users",
    )


def roundcube(data: Path) -> State:
    """Drafts and the marks for read and answered do not count: Roundcube stores them unasked."""
    state = _rows(
        data / "db.sqlite3",
        contact="select contact_id, firstname, surname, email from contacts where not del",
        group="select contactgroup_id, name from contactgroups where not del",
        identity="select identity_id, name, email, organization, signature from identities",
    )
    parse = email.parser.BytesParser(policy=email.policy.default).parsebytes
    for folder in (data / "mail").rglob("cur"):
        place = str(folder.parent.relative_to(data))
        state[f"folder/{place}"] = "yes"
        for file in [*folder.iterdir(), *folder.with_name("new").iterdir()]:
            if seeded := re.match(r"<(\w+)@seed", parse(file.read_bytes()).get("Message-ID", "")):
                state[f"message/{seeded[1]}/in/{place}"] = "yes"
                if "F" in file.name.partition(":2,")[2]:
                    state[f"message/{seeded[1]}/flagged"] = "yes"
    for number, file in enumerate(sorted(data.glob("delivered/new/*")), 1):
        sent = parse(file.read_bytes())
        state[f"sent/{number}/to"] = str(sent["X-RcptTo"])
        state[f"sent/{number}/subject"] = str(sent["Subject"])
        state[f"sent/{number}/text"] = body.get_content() if (body := sent.get_body()) else ""
    return state


def roundup(data: Path) -> State:
    state = _rows(
        data / "db/db",
        issue="""select id, _title title, nullif(__retired__, 0) retired,
            (select _name from _status where id = i._status) status,
            (select _name from _priority where id = i._priority) priority,
            (select _username from _user where id = i._assignedto) assigned,
            (select group_concat(_name) from issue_keyword join _keyword on id = linkid
                where nodeid = i.id) keywords,
            (select group_concat(linkid) from issue_messages where nodeid = i.id) messages
            from _issue i""",
        keyword="select id, _name name from _keyword",
        user="select id, _realname name, _phone phone, _address email from _user",
        query="select id, _name name from _query",
    )
    files = (data / "db/files/msg").rglob("msg*[0-9]")
    return state | {f"message/{one.name.removeprefix('msg')}": one.read_text() for one in files}


def shaarli(data: Path) -> State:
    script = CACHE / "shaarli/bookmarks.php"
    rows = json.loads(subprocess.run(["php", script], cwd=data, capture_output=True).stdout)
    text = (data / "data/config.json.php").read_text()  # JSON in a PHP comment
    config = json.loads(text[text.index("{") : text.rindex("}") + 1])
    settings = config["general"] | config.get("privacy", {}) | config["credentials"]
    names = ("title", "timezone", "hash", "default_private_links", "hide_public_links")
    return {f"setting/{name}": str(settings[name]) for name in names if settings.get(name)} | {
        f"bookmark/{number}/{field}": str(value)
        for number, row in rows.items()
        for field, value in row.items()
    }


def syncthing(data: Path) -> State:
    """A device goes by its first name. A folder that the user adds is `new`: its id is random."""
    root = ElementTree.parse(data / "settings/config.xml").getroot()  # replaced in one go
    names = json.loads((data / "names.json").read_text())
    state = {"theme": root.findtext("gui/theme"), "password": root.findtext("gui/password")}
    state |= {f"option/{one.tag}": one.text for one in root.find("options") if not len(one)}
    for one in root.findall("device"):
        fields = one.attrib | {tag: one.findtext(tag) for tag in ("paused", "autoAcceptFolders")}
        for field in ("name", "compression", "introducer", "paused", "autoAcceptFolders"):
            state[f"device/{names.get(one.get('id'), 'new')}/{field}"] = fields[field]
    for one in root.findall("folder"):
        shared = {names.get(device.get("id"), "new") for device in one.findall("device")} - {"own"}
        keep = one.find("versioning/param[@key='cleanoutDays']")
        ignored = Path(one.get("path").replace("~", str(data / "home")), ".stignore")
        fields = {name: one.get(name) for name in ("label", "type")} | {
            "paused": one.findtext("paused"),
            "shared": " ".join(sorted(shared)),
            "versioning": one.find("versioning").get("type"),
            "days": keep is not None and keep.get("val").lstrip("0"),
            "ignored": ignored.exists() and ignored.read_text().strip(),
        }
        name = names.get(one.get("id"), "new")
        state |= {f"folder/{name}/{field}": value for field, value in fields.items()}
    return {key: value for key, value in state.items() if value and value != "false"}


def thelounge(data: Path) -> State:
    state = _rows(
        data / "logs/sam.sqlite3",
        said="""select channel, group_concat(msg ->> 'text', ' | ') text from messages
            where type in ('message', 'action') and msg ->> 'self' group by channel""",
        topic="""select channel, msg ->> 'text' text from messages
            where type = 'topic' and msg ->> '$.from.nick' = 'Sam' order by id""",
        history="select channel, 1 kept from messages where type = 'message'",
    )
    user = json.loads((data / "users/sam.json").read_text())
    state["password"] = user["password"]
    state |= {f"setting/{key}": str(value) for key, value in user.get("clientSettings", {}).items()}
    for network in user["networks"]:
        state |= {f"network/{key}": network[key] for key in ("name", "nick", "realname")}
        state |= {f"ignored/{one['nick']}": "yes" for one in network["ignoreList"]}
        for one in network["channels"]:
            state[f"chat/{one['name'].lower()}"] = "muted" if one.get("muted") else "open"
    return state


def tiddlywiki(data: Path) -> State:
    state = {}
    for file in (data / "tiddlers").glob("*.tid"):
        head, _, text = file.read_text().partition("\n\n")
        fields = dict(re.findall(r"^([\w.]+): ?(.*)$", head, re.MULTILINE))
        title = fields["title"].casefold()
        if "draft.of" not in fields and not re.match(r"\$:/(storylist|state|temp|config)", title):
            state |= {f"{title}/text": text, f"{title}/tags": fields.get("tags", "")}
    return {key: value for key, value in state.items() if value or key.endswith("/text")}


def tryton(data: Path) -> State:
    return _rows(
        data / "cafe.sqlite",
        party="select id, name, nullif(active, 1) active from party_party",
        address="""select id, party_name, attn, street_unstructured street, postal_code, city,
            country, nullif(active, 1) active from party_address""",
        contact="select id, party, type, value from party_contact_mechanism",
        category="select id, name, parent, nullif(active, 1) active from party_category",
        member='select id, party, category from "party_party-party_category"',
        product="""select id, name, code, type, nullif(active, 1) active,
            nullif(consumable, 0) consumable,
            (select cast(list_price as real) from product_list_price
                where template = t.id and product is null) price
            from product_template t""",
        variant="""select id, suffix_code code, description, nullif(active, 1) active,
            (select cast(list_price as real) from product_list_price where product = p.id) price,
            (select nullif(cast(cost_price as real), 0) from product_cost_price
                where product = p.id) cost
            from product_product p""",
        note="select id, resource about, message text from ir_note",
        favourite="select id, menu from ir_ui_menu_favorite",
        bookmark="select id, name from ir_ui_view_search",
        user="select id, name, email, password_hash from res_user",
    )


def ttrss(data: Path) -> State:
    queries = {
        "article": """select ref_id id, nullif(unread, 0) unread, nullif(marked, 0) starred,
            nullif(published, 0) published, nullif(score, 0) score, note,
            (select group_concat(tag_name order by tag_name) from ttrss_tags
                where post_int_id = int_id) tags,
            (select group_concat(caption order by caption) from ttrss_user_labels2
                join ttrss_labels2 on id = label_id where article_id = ref_id) labels
            from ttrss_user_entries""",
        "feed": """select id, title, feed_url address, nullif(update_interval, 0) minutes,
            (select title from ttrss_feed_categories where id = cat_id) category
            from ttrss_feeds""",
        "category": "select id, title from ttrss_feed_categories",
        "label": "select id, caption from ttrss_labels2",
        "filter": "select id, 1 kept from ttrss_filters2",
        "user": "select id, full_name name, email from ttrss_users",
    }
    return _mariadb_rows("ttrss", data, queries)


def wagtail(data: Path) -> State:
    """Only published text counts: the editor saves drafts while the user is still typing."""
    state = _rows(
        data / "db.sqlite3",
        page="""select id, 1 stored, nullif(live, 0) live, nullif(locked, 0) locked,
            iif(live, title, null) title, iif(live, slug, null) slug,
            iif(live, summary, null) summary, iif(live, body, null) body,
            iif(live, nullif(show_in_menus, 0), null) in_menus
            from wagtailcore_page left join home_article on page_ptr_id = id""",
        comment="select id, text from wagtailcore_comment",
        workflow="select id, status from wagtailcore_workflowstate",
        user="select id, first_name, last_name, email, password, is_active from auth_user",
        theme="select user_id, nullif(theme, 'system') name from wagtailusers_userprofile",
        redirect="select id, old_path from wagtailredirects_redirect",
    )
    return {key: re.sub("<[^>]+>", " ", value).strip() for key, value in state.items()}


def wordpress(data: Path) -> State:
    """A new post is `new`, as each visit to the editor uses up an id. Its drafts do not count."""
    queries = {
        "post": """select if(id > 7, 'new', id) id, post_title title, post_content text,
            post_status status, post_author author, post_password password,
            (select group_concat(name order by name) from wp_term_relationships
                join wp_terms on term_id = term_taxonomy_id where object_id = id) terms
            from wp_posts where post_type in ('post', 'page')
            and (id <= 7 or post_status not in ('draft', 'auto-draft'))""",
        "comment": """select comment_id id, comment_post_id post, comment_content text,
            comment_approved approved, nullif(comment_parent, 0) parent from wp_comments""",
        "term": """select term_id id, name, description, nullif(parent, 0) parent
            from wp_terms join wp_term_taxonomy using (term_id) where taxonomy != 'wp_theme'""",
        "user": """select user_login id, user_email email, user_pass password, display_name name,
            (select substring_index(substring_index(meta_value, '"', 2), '"', -1) from wp_usermeta
                where user_id = id and meta_key = 'wp_capabilities') role from wp_users""",
        "setting": """select option_name id, option_value value from wp_options
            where option_name in ('blogname', 'blogdescription', 'start_of_week', 'date_format',
                'time_format', 'users_can_register', 'default_role', 'posts_per_page')""",
    }
    return _mariadb_rows("wordpress", data, queries)
