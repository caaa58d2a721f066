# packages: coreutils
checked_exits 124 timeout --verbose 0.5 sleep 60 2>&1
