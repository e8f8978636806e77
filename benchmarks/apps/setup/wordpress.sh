#!/bin/bash
# Debian 12's WordPress, unpacked here so that no web server comes with it, with the made-up blog
# of a bakery. It sends no mail and asks no other host. Leaves seed/.
set -euo pipefail
needed=(php-cli php-gd php-mysql php-xml php-mbstring php-getid3 libjs-cropper libjs-underscore
  mariadb-server-core)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
# Debian withdraws a release at each security update, so only the series is pinned.
apt-get download -qq 'wordpress=6.1.*' 'wordpress-theme-twentytwentyone=6.1.*' 2> /dev/null
for package in wordpress*.deb; do dpkg -x "$package" package; done
ln -s /usr/share/{php,javascript} package/usr/share
rm -r package/usr/share/wordpress/{.htaccess,wp-content/plugins/akismet}
cp -rL package/usr/share/wordpress site
cat > site/wp-config.php <<'END'
<?php
define('DB_NAME', 'blog');
define('DB_USER', 'blog');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('DATA') . '/socket');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', 'http://127.0.0.1:' . getenv('PORT'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('DISABLE_WP_CRON', true);
define('DISALLOW_FILE_MODS', true); // every job's server runs the same files
define('AUTOMATIC_UPDATER_DISABLED', true);
define('AUTOSAVE_INTERVAL', 86400);
$table_prefix = 'wp_';
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
END
mkdir site/wp-content/mu-plugins
cat > site/wp-content/mu-plugins/offline.php <<'END'
<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Offline'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('admin_email_check_interval', '__return_zero');
add_filter('enable_login_autofocus', '__return_false'); // it would move the focus during typing
add_filter('should_load_remote_block_patterns', '__return_false');
foreach (['core', 'plugins', 'themes'] as $what) remove_action('admin_init', "_maybe_update_$what");
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', fn() => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
add_action('wp_dashboard_setup', fn() => remove_meta_box('dashboard_primary', 'dashboard', 'side'));
END
cat > database <<'END'
#!/bin/bash
# It opens no port, only a socket in $DATA.
exec /usr/sbin/mariadbd --no-defaults --user="$(id -un)" --datadir="$DATA/tables" \
  --socket="$DATA/socket" --skip-networking --skip-grant-tables --skip-innodb \
  --default-storage-engine=MyISAM
END
cat > serve <<'END'
#!/bin/bash
export DATA=$PWD
"$APP/database" &
until [ -S socket ]; do sleep 0.1; done
PHP_CLI_SERVER_WORKERS=3 exec php -d display_errors=0 -S "127.0.0.1:$PORT" -t "$APP/site"
END
cat > rows.php <<'END'
<?php // Prints the rows of each query in a JSON object, as JSON.
$database = new mysqli('localhost', 'blog', '', 'blog', 0, getcwd() . '/socket');
$database->set_charset('utf8mb4');
$rows = fn($query) => $database->query($query)->fetch_all(MYSQLI_ASSOC);
echo json_encode(array_map($rows, json_decode($argv[1], true)));
END
chmod +x database serve
DATA=$(mktemp -d) # the path of a socket must be short
export DATA PORT=1
mkdir -p "$DATA/tables/blog"
./database 2> database.log &
server=$!
trap 'kill $server 2> /dev/null || true; rm -rf "$DATA"' EXIT
until [ -S "$DATA/socket" ]; do kill -0 $server; sleep 0.1; done
php -d error_reporting=1 <<'END'
<?php
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
function wp_install_defaults() {}
require 'site/wp-load.php';
require 'site/wp-admin/includes/upgrade.php';
wp_install('Harbour Bakery', 'sam', 'sam@example.com', false, '', 'maple-river-42');
update_option('blogdescription', 'Fresh bread every morning');
update_option('permalink_structure', '');
update_option('comments_notify', 0);
wp_update_user(['ID' => 1, 'first_name' => 'Sam', 'last_name' => 'Lee', 'display_name' => 'Sam Lee']);
update_user_meta(1, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => '2024-05-01T10:00:00.000Z']);
foreach ([['Maria', 'Costa', 'author'], ['Robin', 'Shaw', 'subscriber']] as [$first, $last, $role])
  wp_insert_user(['user_login' => strtolower($first), 'user_email' => strtolower($first) . '@example.com',
    'user_pass' => 'maple-river-42', 'first_name' => $first, 'last_name' => $last, 'role' => $role]);
foreach (['Uncategorized', 'News', 'Recipes', 'Events'] as $name) wp_insert_term($name, 'category');
foreach ([
  ['Summer opening hours', 'From June we stay open until 7 on Fridays.', 2, 1, 'publish', 'post'],
  ['Easy soda bread', 'Bake it for 40 minutes in a hot oven.', 3, 2, 'publish', 'post'],
  ['Sourdough class', 'The class is on Tuesday in the back kitchen. A place costs 35 pounds.', 4, 1, 'publish', 'post'],
  ['Closed for painting', 'We are shut for one week in March.', 2, 1, 'publish', 'post'],
  ['Cinnamon buns', 'Let the dough rise overnight.', 3, 1, 'publish', 'post'],
  ['Christmas orders', 'Order your cake by the first of December.', 2, 1, 'draft', 'post'],
  ['About us', 'We have baked by the harbour since 1987.', 0, 1, 'publish', 'page'],
] as $at => [$title, $text, $category, $author, $status, $type])
  wp_insert_post(['post_title' => $title, 'post_status' => $status, 'post_type' => $type,
    'post_content' => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->",
    'post_author' => $author, 'post_category' => [$category], 'post_date' => "2024-05-1$at 10:00:00"]);
foreach ([
  [2, 'Nina Patel', 'Can I use yoghurt instead of buttermilk?', 0],
  [1, 'Lucky Casino', 'Win big money tonight.', 0],
  [5, 'Oliver Grant', 'The best buns in town.', 1],
] as $at => [$post, $name, $text, $approved])
  wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => $name, 'comment_content' => $text,
    'comment_author_email' => strtolower(strtok($name, ' ')) . '@example.com',
    'comment_approved' => $approved, 'comment_date' => "2024-05-2$at 10:00:00"]);
// The dashboard would make this empty draft, so a new post's id would depend on the way there.
update_user_option(1, 'dashboard_quick_press_last_post_id',
  wp_insert_post(['post_title' => 'Auto Draft', 'post_status' => 'auto-draft', 'post_author' => 1]));
END
kill $server && wait $server
mkdir seed && mv "$DATA/tables" seed
