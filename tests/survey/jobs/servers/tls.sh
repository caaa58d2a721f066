# packages: gnutls-bin openssl
checked certtool --generate-privkey --key-type ed25519 --outfile key 2>/dev/null
checked openssl req -x509 -key key -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -out certificate
port=$(free_port)
serve openssl s_server -accept "127.0.0.1:$port" -key key -cert certificate -WWW -naccept 1
await listening "$port"
printf 'GET /table.csv HTTP/1.0\r\n\r\n' |
    checked gnutls-cli --logfile=handshake --x509cafile certificate --port "$port" 127.0.0.1
finish
