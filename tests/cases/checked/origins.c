// Reports name the variable or the allocation, also for a copy and for a value in a register.
// expect: 'header'
// expect: 'limit'
// expect: 'elements'
// expect: make_record
// expect: probably
// expect: Bytes 4-7 of 8
#include "case.h"

__attribute__((noinline)) static int *make_record(void)
{
    return fresh(2 * sizeof(int));
}

__attribute__((noinline)) static void send_array(int fd, int count)
{
    char elements[count];
    NEED(write(fd, elements, sizeof elements) > 0);
}

int main(void)
{
    int fd = scratch();
    int header[2];
    header[0] = 1;
    NEED(write(fd, header, sizeof header) > 0);

    long limit;
    if (getppid() < 0)
        limit = 64;
    if (limit > 8)
        sink++;

    static int copy[2];
    int *record = make_record();
    copy[0] = record[0] + record[1];
    free(record);
    NEED(write(fd, copy, sizeof copy) > 0);

    send_array(fd, 20 + (sink & 0));
    return 0;
}
