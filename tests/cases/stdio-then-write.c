// fwrite reports unset bytes once, however stdio hands them on, and leaves them unset.
// expect: not wrong count
// expect: 6 errors from
// stock: yes
#include "tries.h"

static void send_twice(size_t size, int buffering)
{
    char *bytes = fresh(size);
    FILE *log = fdopen(scratch(), "w");
    NEED(setvbuf(log, NULL, buffering, 0) == 0);
    REPORTED(NEED(fwrite(bytes, 1, size, log) == size && fclose(log) == 0));
    REPORTED(emit(bytes, size));
}

int main(void)
{
    send_twice(64, _IOFBF);
    send_twice(64, _IONBF);
    send_twice(20000, _IOFBF);
    return 0;
}
