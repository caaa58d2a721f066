# packages: libcap2-bin
checked capsh --no-new-privs -- -c 'grep NoNewPrivs /proc/self/status'
