/* Writing and reading the protocol's messages, on either side. Async-signal-safe. */
#ifndef DEFCHECK_ERRORS_MESSAGE_H
#define DEFCHECK_ERRORS_MESSAGE_H

#include "protocol.h"

#include "runtime/base/base.h"

struct dc_message {
    size_t length;
    size_t position; /* of the next field to read */
    bool is_full;    /* later fields were dropped */
    int attached_fd; /* travels with the message; -1 for none */
    char bytes[DC_MAX_MESSAGE];
};

struct dc_field {
    enum dc_field_tag tag;
    uint64_t number;
    const char *string; /* points into the message */
    const char *bytes;  /* likewise */
    size_t size;
};

void dc_message_clear(struct dc_message *message);
void dc_message_add_number(struct dc_message *message, enum dc_field_tag tag, uint64_t number);
void dc_message_add_bytes(struct dc_message *message, enum dc_field_tag tag, const void *value,
                          size_t length);

/* Adds nothing for NULL. */
void dc_message_add_string(struct dc_message *message, enum dc_field_tag tag, const char *string);

/* False at the end. */
bool dc_message_next(struct dc_message *message, struct dc_field *field);

/* Both are false once the other side has gone. */
bool dc_message_send(int socket, struct dc_message *message);
bool dc_message_receive(int socket, struct dc_message *message);

#endif
