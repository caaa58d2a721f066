# packages: mosquitto mosquitto-clients
port=$(free_port)
printf 'listener %s 127.0.0.1\nallow_anonymous true\n' "$port" >conf
serve mosquitto -c conf
await listening "$port"
checked mosquitto_pub -h 127.0.0.1 -p "$port" -t words -q 1 -r -f words.txt
checked mosquitto_sub -h 127.0.0.1 -p "$port" -t words -C 1 | cksum
stop
