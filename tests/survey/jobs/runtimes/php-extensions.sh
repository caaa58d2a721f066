# packages: php-cli php-gd php-mbstring php-sqlite3 php-xml
# PHP loads each extension with RTLD_DEEPBIND, and frees what the extension allocates.
checked php -d opcache.enable_cli=1 -d opcache.jit_buffer_size=8M -r '
$db = new PDO("sqlite:scores.db");
$db->exec("create table t(name, score); begin");
$insert = $db->prepare("insert into t values(?, ?)");
foreach (simplexml_load_file("records.xml") as $r) $insert->execute([mb_strtoupper($r), $r["score"]]);
$db->exec("commit");
print_r($db->query("select max(name), sum(score) from t")->fetch());
$image = imagecreatetruecolor(64, 64);
imagefilledellipse($image, 32, 32, 50, 30, 0xff8000);
imagepng($image, "ellipse.png");
echo md5_file("ellipse.png"), "\n";'
