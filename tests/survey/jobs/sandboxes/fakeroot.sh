# packages: fakeroot
# true report: msgsnd\(msgp\).mtext points to uninitialised.*send_fakem
# cause: libfakeroot sends a whole message from its stack, with the room for attributes unset. Memcheck agrees.
# The fakeroot script starts this daemon, and preloads the library that talks to it.
serve faked-sysv --foreground
await grep : "$SURVEY_RECORD/server-output"
key=$(cut -d : -f 1 "$SURVEY_RECORD/server-output")
checked env FAKEROOTKEY="$key" LD_PRELOAD=/usr/lib/x86_64-linux-gnu/libfakeroot/libfakeroot-sysv.so \
    sh -c 'chown 12:34 words.txt; stat -c %u:%g words.txt'
stop
checked sh /usr/bin/fakeroot sh -c 'mknod node c 1 3; stat -c "%F %u" node'
