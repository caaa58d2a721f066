# packages: mariadb-server-core mariadb-client-core
mkdir cluster
serve mariadbd --no-defaults --user="$(id -un)" --datadir="$PWD/cluster" --socket="$PWD/socket" \
    --skip-networking --skip-grant-tables --innodb-log-file-size=4M --innodb-buffer-pool-size=16M
await mariadb --no-defaults --socket=socket -e 'select 1'
checked mariadb --no-defaults --socket=socket -e 'create database d; use d;
    create table t(n int primary key) select seq n from seq_1_to_1000; select n % 3, sum(n) from t group by 1'
stop
