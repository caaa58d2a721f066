# packages: shellcheck
printf '#!/bin/sh\nfor f in $(ls); do rm $f; done\n' >careless.sh
checked_exits 1 shellcheck careless.sh
