# packages: redis-server redis-tools
serve redis-server --port 0 --unixsocket socket
await redis-cli -s socket ping
sed 's/^\([a-z]*\).* /incrby \1 /; 300q' words.txt | checked redis-cli -s socket | cksum
checked redis-cli -s socket eval 'return #redis.call("keys", "ka*")' 0
checked redis-benchmark -s socket -n 200 -c 2 -t lpush -q >/dev/null
redis-cli -s socket bgsave
await test -e dump.rdb
stop
