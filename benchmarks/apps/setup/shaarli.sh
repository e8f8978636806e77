#!/bin/bash
# Debian 12's Shaarli, unpacked here so that no web server comes with it. Leaves seed/.
set -euo pipefail
needed=(php-{cli,curl,gd,intl,mbstring,arthurhoaro-web-thumbnailer,parsedown,parsedown-extra,slim}
  php-{oscarotero-gettext,klogger,malkusch-lock,pubsubhubbub-publisher,netscape-bookmark-parser}
  fonts-fork-awesome)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
apt-get download -qq shaarli=0.12.1+dfsg-8+deb12u2 2> /dev/null
dpkg -x shaarli_*.deb package
ln -s /usr/share/fonts-fork-awesome package/usr/share
rm -r package/usr/share/shaarli/{cache,doc}
cp -rL package/usr/share/shaarli seed && cd seed
sed -Ei 's#/(usr/share|var/lib|var/cache)/shaarli/#./#' ./*.php application/config/ConfigManager.php
# It would fetch a new bookmark's address to learn its title.
sed -i '/^function get_http_response(/,/^) *{$\|^{$/s/{$/{ return [["offline"], false];/' application/http/HttpUtils.php
grep -q offline application/http/HttpUtils.php
mkdir cache data pagecache tmp
php -d error_reporting=1 <<'END'
<?php
require 'autoload.php';
require 'application/Utils.php';
require 'application/http/UrlUtils.php';
require 'application/bookmark/LinkUtils.php';
file_put_contents('data/config.json.php', "<?php /*\n" . json_encode([
  'credentials' => ['login' => 'sam', 'salt' => 'salt', 'hash' => sha1('maple-river-42samsalt')],
  'general' => ['title' => 'My bookmarks', 'timezone' => 'Europe/London',
    'enable_async_metadata' => false, 'retrieve_description' => false],
  'updates' => ['check_updates' => false], 'thumbnails' => ['mode' => 'none'],
  'api' => ['enabled' => false, 'secret' => 'only-for-the-benchmark'],
]) . "\n*/ ?>");
$all = new Shaarli\Bookmark\BookmarkArray();
foreach ([
  ['Lentil soup', 'Serves four. Simmer for 35 minutes with plenty of cumin.', 'recipes winter'],
  ['Night train to Vienna', 'Leaves Brussels on Mondays. A bed costs 89 euros.', 'travel'],
  ['Fixing a dripping tap', 'Turn off the water first. You need a new washer.', 'house'],
  ['Old bus timetable', 'Route 12, until last spring.', 'travel'],
  ['Lemon cake', 'Bake for 50 minutes at 180 degrees.', 'recipes baking'],
  ['Coastal walks', 'Ten easy walks with a pub at the end.', 'travel outdoors'],
  ['Birthday present ideas', 'A blue scarf for Maria and a puzzle for Ben.', 'family'],
] as $id => [$title, $text, $tags]) {
  $one = (new Shaarli\Bookmark\Bookmark())->setId($id)->setShortUrl("link0$id")->setTitle($title)
    ->setUrl('https://example.com/' . strtr(strtolower($title), ' ', '-'))->setDescription($text)
    ->setTagsString($tags)->setCreated(new DateTime('2024-05-1' . $id . ' 10:00'))->setThumbnail(false);
  $all[$id] = $one;
}
$all->reorder();
file_put_contents('data/datastore.php', '<?php /* ' . base64_encode(gzdeflate(serialize($all))) . ' */ ?>');
// A new installation has no old data to bring up to date.
preg_match_all('/function (updateMethod\w+)/', file_get_contents('application/updater/Updater.php')
  . file_get_contents('application/legacy/LegacyUpdater.php'), $updates);
file_put_contents('data/updates.txt', implode(';', $updates[1]));
END
cat > ../bookmarks.php <<'END'
<?php // Prints the bookmarks as JSON. Shaarli stores them as PHP objects.
require 'autoload.php';
require 'application/Utils.php';
require 'application/bookmark/LinkUtils.php';
$rows = [];
foreach (unserialize(gzinflate(base64_decode(substr(file_get_contents('data/datastore.php'), 9, -6)))) as $one)
  $rows[$one->getId()] = array_filter([
    'title' => $one->getTitle(), 'url' => $one->isNote() ? '' : $one->getUrl(),
    'text' => $one->getDescription(), 'tags' => $one->getTagsString(),
    'private' => $one->isPrivate(), 'pinned' => $one->isSticky(),
  ]);
echo json_encode((object) $rows);
END
