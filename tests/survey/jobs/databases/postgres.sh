# packages: postgresql-15 postgresql-client-15
PATH=/usr/lib/postgresql/15/bin:$PATH
export PGHOST="$PWD" PGUSER=survey PGDATABASE=postgres
$(unprivileged) initdb --no-sync --username survey cluster >/dev/null
serve_unprivileged postgres -D cluster -k "$PWD" -c listen_addresses= -c fsync=off -c shared_buffers=8MB
await pg_isready
checked psql -X -v ON_ERROR_STOP=1 -c 'create table t(id int primary key, name text, team text, score int)' \
    -c '\copy t from table.csv csv header' -c 'select team, sum(score) from t group by 1 order by 1'
checked pg_dump --data-only | grep "^[0-9]" | cksum
stop INT
