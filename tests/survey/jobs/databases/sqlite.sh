# packages: sqlite3
checked sqlite3 scores.db 'pragma journal_mode = wal' '.import --csv table.csv t' 'create index i on t(name)' \
    'select team, sum(score) from t group by 1' vacuum 'pragma integrity_check'
