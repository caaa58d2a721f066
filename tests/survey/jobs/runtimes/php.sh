# packages: php-cli
checked php -r '
$counts = array_count_values(preg_split("/\s+/", file_get_contents("words.txt")));
ksort($counts, SORT_STRING);
echo hash("sha256", gzcompress(json_encode($counts))), "\n";
$fiber = new Fiber(function () { for ($i = 0; $i < 3; $i++) Fiber::suspend($i * $i); });
for ($value = $fiber->start(); !$fiber->isTerminated(); $value = $fiber->resume()) echo "$value\n";'
