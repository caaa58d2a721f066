# packages: php-fpm libfcgi-bin
printf '[global]\nerror_log = %s/errors\n[pool]\nlisten = %s/socket\npm = static\npm.max_children = 1\n' \
    "$PWD" "$PWD" >conf
echo '<?php echo md5_file("words.txt");' >page.php
serve php-fpm8.2 --nodaemonize --allow-to-run-as-root --fpm-config conf
await test -S socket
SCRIPT_FILENAME=$PWD/page.php REQUEST_METHOD=GET checked cgi-fcgi -bind -connect socket
stop QUIT
