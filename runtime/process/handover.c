#include "handover.h"

#include "runtime/base/initial-stack.h"

#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Tells ABIs and versions apart. */
#define LAYOUT ((uint32_t)(0xdc010000 | sizeof(void *) << 12 | sizeof(struct dc_handover)))

struct dc_handover dc_inherited;

/* Nothing on this path calls libc: the program may define those names, and is not relocated yet. */
static const char *value_in(const char *entry)
{
    for (const char *wanted = DC_HANDOVER_VARIABLE "="; *wanted; wanted++)
        if (*entry++ != *wanted)
            return NULL;
    return entry;
}

static const char *find_text(void)
{
    for (char **entry = environ ? environ : dc_initial_environment(); *entry; entry++)
        if (value_in(*entry))
            return value_in(*entry);
    return NULL;
}

/* Each half of a byte is a letter from 'a' on. Zero bytes at the end are left out. */
char *dc_handover_write(char *text, const struct dc_handover *handover)
{
    struct dc_handover stamped;
    const uint8_t *bytes = memcpy(&stamped, handover, sizeof stamped);
    stamped.layout = LAYOUT;
    size_t size = sizeof stamped;
    while (!bytes[size - 1])
        size--;
    for (size_t i = 0; i < size; i++) {
        *text++ = (char)('a' + (bytes[i] >> 4));
        *text++ = (char)('a' + (bytes[i] & 0xf));
    }
    *text = '\0';
    return text;
}

/* Fills in dc_inherited from the offset `start` up to `end`, and returns the rest of the text. */
static const char *decode(const char *text, size_t start, size_t end)
{
    for (size_t i = start; i < end && text[0] && text[1]; i++, text += 2)
        ((uint8_t *)&dc_inherited)[i] =
            (uint8_t)((unsigned)(text[0] - 'a') << 4 | (unsigned)(text[1] - 'a'));
    return text;
}

#define AT(member) offsetof(struct dc_handover, member)

void dc_handover_receive(void)
{
    const char *text = find_text();
    if (!text || dc_auxiliary_value(AT_SECURE))
        return;
    text = decode(text, 0, AT(confinement));
    if (dc_inherited.layout != LAYOUT)
        return;
    text = decode(text, AT(confinement), AT(log_fd));
    for (size_t call = 0; call < DC_CALL_SET_SIZE; call++)
        dc_refused_calls[call] = dc_inherited.confinement.deadly_calls[call / 8] >> call % 8 & 1;
    if (dc_inherited.pid == DC_SYSCALL(SYS_getpid))
        decode(text, AT(log_fd), sizeof dc_inherited);
}
