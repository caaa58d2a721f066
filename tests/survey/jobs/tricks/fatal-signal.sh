# packages: dash
checked_exits 143 dash -c 'echo before; kill -s TERM $$; echo after' 2>/dev/null
