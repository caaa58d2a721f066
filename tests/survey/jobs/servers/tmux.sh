# packages: tmux
export TERM=xterm
serve tmux -D -f /dev/null -S socket
await test -S socket
checked tmux -S socket new-session -d 'head -n 9 table.csv; exec cat'
await sh -c 'tmux -S socket capture-pane -p | grep ^8,'
checked tmux -S socket capture-pane -p
stop
