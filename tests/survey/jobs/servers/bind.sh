# packages: bind9 bind9-utils bind9-dnsutils
# true report: bind\(addr\).nl_pid points to uninitialised.*isc_nm_routeconnect
# cause: named binds its routing socket with nl_pid unset. Memcheck agrees.
port=$(free_port)
printf '$TTL 60\n@ SOA ns admin 1 60 60 60 60\n@ NS ns\nns A 127.0.0.1\nkalo A 192.0.2.7\n' >zone
cat >conf <<END
options {
    listen-on port $port { 127.0.0.1; }; listen-on-v6 { none; };
    recursion no; notify no; dnssec-validation no; pid-file none; session-keyfile none;
};
controls {};
zone "test" { type primary; file "zone"; };
END
checked named-checkzone test zone
serve named -g -n 1 -c "$PWD/conf"
await grep 'running$' "$SURVEY_RECORD/server-output"
dig +short -p "$port" @127.0.0.1 kalo.test
stop
