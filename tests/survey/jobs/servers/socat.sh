# packages: socat
serve socat UNIX-LISTEN:socket EXEC:sort
await test -S socket
checked socat -t 60 - UNIX-CONNECT:socket,retry=20 <table.csv
finish
