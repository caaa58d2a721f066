# packages: apache2-bin apache2-utils curl
port=$(free_port)
cat >httpd.conf <<END
LoadModule mpm_event_module /usr/lib/apache2/modules/mod_mpm_event.so
LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
ServerName localhost
Listen 127.0.0.1:$port
User nobody
Group nogroup
PidFile httpd.pid
ErrorLog errors
DocumentRoot $PWD
StartServers 1
END
serve apache2 -d "$PWD" -f httpd.conf -D FOREGROUND
await listening "$port"
get "http://127.0.0.1:$port/words.txt" | cksum
checked ab -n 20 -c 2 "http://127.0.0.1:$port/table.csv" | grep -E '^(Complete|Failed|HTML)'
stop
