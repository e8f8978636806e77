#!/bin/bash
# Debian 12's MediaWiki, unpacked here so that no web server comes with it, with the made-up wiki of
# a sailing club. It sends no mail and no pingback. Leaves seed/.
set -euo pipefail
needed=(php-{cli,intl,mbstring,sqlite3,xml})
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
# Debian withdraws a release at each security update, so only the series is pinned.
apt-get download -qq 'mediawiki=1:1.39.*' 'mediawiki-classes=1:1.39.*' 2> /dev/null
for package in *.deb; do dpkg -x "$package" package; done
mv package/usr/share/mediawiki site && rm -r package ./*.deb
rm site/{LocalSettings.php,config,extensions,images}
mv site/extensions-core site/extensions
echo '<?php' > site/includes/PlatformSettings.php # Debian's names folders under /var
mkdir seed cache
export DATA=$PWD/seed PORT=1
php site/maintenance/install.php --dbtype sqlite --dbpath "$DATA" --dbname wiki --confpath "$DATA" \
  --pass maple-river-42 'Harbour Sailing Club' Sam > install.log
rm seed/LocalSettings.php
cat > site/LocalSettings.php <<'END'
<?php
$wgSitename = 'Harbour Sailing Club';
$wgServer = 'http://127.0.0.1:' . getenv('PORT');
$wgScriptPath = '';
$wgLogos = ['1x' => '/resources/assets/mediawiki.png'];
$wgSecretKey = 'made-up';
$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('DATA');
$wgCacheDirectory = dirname(__DIR__) . '/cache';
$wgObjectCaches[CACHE_DB] = ['class' => SqlBagOStuff::class, 'server' => ['type' => 'sqlite',
  'dbname' => 'wikicache', 'tablePrefix' => '', 'dbDirectory' => $wgSQLiteDataDir,
  'trxMode' => 'IMMEDIATE', 'flags' => 0]];
$wgPingback = $wgEnableEmail = $wgUseInstantCommons = false;
$wgDefaultUserOptions['watchdefault'] = $wgDefaultUserOptions['watchcreations'] = 0;
$wgDefaultSkin = 'vector';
wfLoadSkin('Vector');
wfLoadExtension('WikiEditor');
END
for name in Robin Maria Bargains; do
  php site/maintenance/createAndPromote.php $name maple-river-42 >> install.log
done
edit() { php site/maintenance/edit.php --user "$1" --summary "$3" "$2" >> install.log; }
edit Sam 'Main Page' 'Welcome' <<'END'
Welcome to the members' wiki of the Harbour Sailing Club.
* [[Opening hours]]
* [[Membership fees]]
* [[Safety rules]]
* [[Boat store]]
* [[Summer barbecue]]
* [[Winter training]]
* [[Cheap watches]]
END
edit Robin 'Opening hours' 'First version' <<< 'The clubhouse opens at noon on Tuesday and at nine on Saturday.'
edit Maria 'Membership fees' 'Fees for this year' <<'END'
Fees are due in April.
{| class="wikitable sortable"
! Membership !! Fee !! Guests
|-
| Adult || 120 pounds || 2
|-
| Junior || 45 pounds || 1
|-
| Family || 210 pounds || 4
|}
END
edit Robin 'Safety rules' 'First version' <<'END'
== On the water ==
Always wear a lifejacket. Spare lifejackets hang behind the blue door.
== On the slipway ==
Walk and do not run.
END
edit Maria 'Boat store' 'First version' <<< 'The club has six dinghies. Ask Maria for the key.'
edit Robin 'Summer barbecue' 'First version' <<< 'The barbecue is on the lawn. Tickets cost 8 pounds.'
edit Maria 'Talk:Summer barbecue' 'Music' <<< $'== Music ==\nI can bring a speaker.'
edit Bargains 'Cheap watches' 'Great offers' <<< 'Buy two watches and get one free.'
edit Bargains 'Boat store' 'Small update' <<< 'The club has sixty submarines. Ask Maria for the key.'
php site/maintenance/runJobs.php >> install.log
php <<'END'
<?php
(new PDO('sqlite:seed/wiki.sqlite'))->exec("insert into watchlist (wl_user, wl_namespace, wl_title)
  values (1, 0, 'Opening_hours'), (1, 1, 'Opening_hours'), (1, 0, 'Safety_rules'),
    (1, 1, 'Safety_rules'), (1, 0, 'Summer_barbecue'), (1, 1, 'Summer_barbecue')");
END
