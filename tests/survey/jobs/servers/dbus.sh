# packages: dbus-daemon dbus-bin
serve dbus-daemon --session --nofork --address="unix:path=$PWD/socket"
await test -S socket
checked dbus-send --bus="unix:path=$PWD/socket" --print-reply=literal --dest=org.freedesktop.DBus / \
    org.freedesktop.DBus.ListNames
stop
