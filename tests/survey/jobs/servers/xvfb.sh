# packages: xvfb x11-utils
serve Xvfb -displayfd 3 -nolisten tcp -screen 0 320x200x24 -extension GLX 3>display
await test -s display
checked xwininfo -display ":$(cat display)" -root | grep -E 'Width|Height|Depth'
stop
