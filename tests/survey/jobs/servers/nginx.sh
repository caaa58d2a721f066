# packages: nginx curl
port=$(free_port)
cat >nginx.conf <<END
daemon off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server { listen 127.0.0.1:$port; root .; gzip on; gzip_types text/plain; }
}
END
serve nginx -p "$PWD" -c nginx.conf -e stderr
await listening "$port"
get --compressed "http://127.0.0.1:$port/words.txt" | cksum
stop QUIT
