/* Sends partly set structs: the argument says from where. */
#include "../../cases/case.h"

#include <stdint.h>

struct position {
    int16_t x, y;
};

struct reply {
    char kind;
    uint32_t length;
    struct position at;
    uint32_t reserved;
    char name[64];
};

typedef struct {
    unsigned is_valid : 1, is_last : 1, rest : 30;
} flags;

static void fill(struct reply *reply)
{
    reply->kind = 'R';
    reply->length = 5;
    reply->at.x = reply->at.y = 1;
    memset(reply->name, 'n', 32);
}

static void send_bytes(const void *bytes, size_t size)
{
    NEED(write(scratch(), bytes, size) == (ssize_t)size); /* sent */
}

int main(int count, char **arguments)
{
    struct reply replies[3]; /* declared */
    struct reply *allocated = malloc(sizeof *allocated);
    flags bits;
    fill(&replies[2]);
    fill(allocated);
    bits.is_valid = bits.rest = 0;
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "stack") == 0)
            send_bytes(&replies[2], sizeof replies[2]);
        else if (strcmp(arguments[i], "tail") == 0)
            send_bytes(replies[2].name, sizeof replies[2].name);
        else if (strcmp(arguments[i], "heap") == 0)
            send_bytes(allocated, sizeof *allocated);
        else if (strcmp(arguments[i], "bits") == 0)
            send_bytes(&bits, sizeof bits);
        else if (strcmp(arguments[i], "untyped") == 0)
            send_bytes(fresh(16), 16);
    }
    free(allocated);
    return 0;
}
