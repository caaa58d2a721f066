#include "record.h"

#include <unistd.h>

int save_record(int fd, const struct record *record)
{
    struct record stored = *record;
    stored.id += 1;
    return write(fd, &stored, sizeof stored) == sizeof stored;
}
