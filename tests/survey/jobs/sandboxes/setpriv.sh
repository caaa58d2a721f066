# packages: util-linux
checked setpriv --no-new-privs --pdeathsig TERM grep NoNewPrivs /proc/self/status
