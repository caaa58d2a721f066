# packages: haproxy curl
cat >conf <<END
defaults
    mode http
    timeout client 60s
frontend words
    bind unix@$PWD/socket
    http-request return status 200 content-type text/plain lf-string "%[path,upper,sha1,hex]"
END
serve haproxy -db -f conf
await test -S socket
checked curl -sSf --unix-socket socket http://localhost/kalomi
stop USR1
