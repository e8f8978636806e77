#!/bin/bash
# Debian 12's Tiny Tiny RSS, unpacked here so that no web server comes with it, with made-up feeds.
# It fetches none of them. Leaves seed/.
set -euo pipefail
needed=(php-cli php-intl php-mysql php-xml php-mbstring mariadb-server-core)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
# Debian withdraws a release at each security update, so only the series is pinned.
apt-get download -qq 'tt-rss=21~git20210204*' libjs-{dojo-core,dojo-dijit,scriptaculous,prototype} \
  php-php-gettext php-psr-log phpqrcode fonts-material-design-icons-iconfont 2> /dev/null
for package in *.deb; do dpkg -x "$package" package; done
rm package/usr/share/tt-rss/www/{config.php,feed-icons}
# It does not run as root, and no other user may be able to reach this folder: so the seed holds it.
mkdir seed && cp -rL package/usr/share/tt-rss/www seed/site
mkdir -p seed/site/{feed-icons,lock,cache/{images,upload,export,feeds}}
sed -E "/^\s*(require|include)/d
  s#'%SELF_URL_PATH'#'http://127.0.0.1:' . getenv('PORT') . '/'#
  s#\\\$dbtype#'mysql'#; s#\\\$dbserver#'localhost'#; s#\\\$db(name|user)#'news'#; s#\\\$db(port|pass)#''#
  s#'/var/lib/tt-rss'#__DIR__ . '/lock'#; s#'/var/cache/tt-rss'#__DIR__ . '/cache'#
  s#('CHECK_FOR_UPDATES', )true#\1false#; s#'syslog'#''#" \
  "$(grep -rl "'%SELF_URL_PATH'" package/etc package/usr/share/tt-rss | head -1)" > seed/site/config.php
sed -i '/public static function fetch(/,/{$/s/{$/{ return false;/' seed/site/classes/urlhelper.php
# It expects numbers from the database as text, as they came before PHP 8.1.
sed -i "/PDO::ATTR_ERRMODE/a \$pdo->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);" \
  seed/site/classes/db.php
cat > database <<'END'
#!/bin/bash
# It opens no port, only a socket in $DATA.
exec /usr/sbin/mariadbd --no-defaults --user="$(id -un)" --datadir="$DATA/tables" \
  --socket="$DATA/socket" --skip-networking --skip-grant-tables --innodb-log-file-size=4M \
  --innodb-buffer-pool-size=16M --innodb-flush-log-at-trx-commit=0
END
cat > serve <<'END'
#!/bin/bash
export DATA=$PWD
"$APP/database" &
until [ -S socket ]; do sleep 0.1; done
mkdir sessions
if [ "$(id -u)" = 0 ]; then
  chown nobody . .. && chown -R nobody site sessions
  as=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
PHP_CLI_SERVER_WORKERS=3 exec "${as[@]}" php -d display_errors=0 -d session.save_path="$DATA/sessions" \
  -d pdo_mysql.default_socket="$DATA/socket" -S "127.0.0.1:$PORT" -t site
END
cat > rows.php <<'END'
<?php // Prints the rows of each query in a JSON object, as JSON.
$database = new mysqli('localhost', 'news', '', 'news', 0, getcwd() . '/socket');
$rows = fn($query) => $database->query($query)->fetch_all(MYSQLI_ASSOC);
echo json_encode(array_map($rows, json_decode($argv[1], true)));
END
chmod +x database serve
DATA=$(mktemp -d) # the path of a socket must be short
export DATA
mkdir -p "$DATA/tables/news"
./database 2> database.log &
server=$!
trap 'kill $server 2> /dev/null || true; rm -rf "$DATA"' EXIT
until [ -S "$DATA/socket" ]; do kill -0 $server; sleep 0.1; done
php <<'END'
<?php
$database = new mysqli('localhost', 'news', '', 'news', 0, getenv('DATA') . '/socket');
$database->multi_query(file_get_contents('package/usr/share/dbconfig-common/data/tt-rss/install/mysql'));
while ($database->more_results()) $database->next_result();
$run = fn($query, ...$values) => $database->execute_query($query, $values ?: null);
$run("update ttrss_users set login = 'sam', access_level = 0, full_name = 'Sam Lee',
  email = 'sam@example.com', pwd_hash = ?", 'SHA1:' . sha1('maple-river-42'));
$run("update ttrss_prefs set def_value = 'false'
  where pref_name in ('COMBINED_DISPLAY_MODE', 'HIDE_READ_FEEDS')");
$run("update ttrss_prefs set def_value = 'true' where pref_name = 'ENABLE_FEED_CATS'");
$run("update ttrss_prefs set def_value = 'all_articles' where pref_name = '_DEFAULT_VIEW_MODE'");
$run("insert into ttrss_feed_categories (owner_uid, title) values (1, 'Home'), (1, 'Local')");
$run("insert into ttrss_labels2 (owner_uid, caption) values (1, 'Weekend'), (1, 'Shopping')");
$feeds = [
  ['Garden Notes', 1, [
    ['When to plant tulips', 'Nina Patel', 'Plant tulips in November. The holes should be 15 centimetres deep.'],
    ['Keeping slugs away', 'Nina Patel', 'A ring of copper tape keeps them off the pots.'],
    ['Pruning apple trees', 'Tom Reed', 'Cut them back in winter, while they are bare.'],
  ]],
  ['Quick Dinners', 1, [
    ['Lentil soup', 'Maria Costa', 'Fry an onion and add the lentils. Simmer for 25 minutes.'],
    ['Mushroom risotto', 'Maria Costa', 'Stir in the stock a little at a time.'],
    ['Apple crumble', 'Helen Ward', 'Bake until the top is golden.'],
  ]],
  ['Harbour News', 2, [
    ['Bridge closed for repairs', 'Oliver Grant', 'Drivers must use the ring road. The bridge reopens on Friday.'],
    ['Library opens on Sundays', 'Oliver Grant', 'It is open from ten until four.'],
  ]],
  ['Daily Bargains', 2, [
    ['Half price socks', 'Tom Reed', 'Today only.'],
    ['Cheap umbrellas', 'Tom Reed', 'Two for the price of one.'],
  ]],
];
$id = 0;
foreach ($feeds as $at => [$title, $category, $articles]) {
  $run("insert into ttrss_feeds (owner_uid, title, cat_id, feed_url, site_url, last_updated)
    values (1, ?, ?, ?, 'http://feeds.invalid/', now())", $title, $category, "http://feeds.invalid/$at.xml");
  foreach ($articles as [$title, $author, $text]) {
    $day = sprintf('2024-05-%02d 10:00:00', 28 - ++$id);
    $run("insert into ttrss_entries (title, author, content, guid, link, content_hash, updated,
      date_entered, date_updated) values (?, ?, ?, ?, 'about:blank', '', ?, ?, ?)",
      $title, $author, "<p>$text</p>", $id, $day, $day, $day);
    $run("insert into ttrss_user_entries (ref_id, feed_id, owner_uid, uuid, tag_cache, label_cache,
      marked) values (?, ?, 1, '', '', '', ?)", $id, $at + 1, (int) in_array($id, [2, 5]));
  }
}
END
kill $server && wait $server
mv "$DATA/tables" seed
