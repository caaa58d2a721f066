#include "message.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

union fd_control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
};

void dc_message_clear(struct dc_message *message)
{
    message->length = 0;
    message->position = 0;
    message->is_full = false;
    message->attached_fd = -1;
}

void dc_message_add_bytes(struct dc_message *message, enum dc_field_tag tag, const void *value,
                          size_t length)
{
    struct dc_field_header header = {tag, (uint32_t)length};
    message->is_full |= sizeof header + length > sizeof message->bytes - message->length;
    if (message->is_full)
        return;
    memcpy(message->bytes + message->length, &header, sizeof header);
    memcpy(message->bytes + message->length + sizeof header, value, length);
    message->length += sizeof header + length;
}

void dc_message_add_number(struct dc_message *message, enum dc_field_tag tag, uint64_t number)
{
    dc_message_add_bytes(message, tag, &number, sizeof number);
}

void dc_message_add_string(struct dc_message *message, enum dc_field_tag tag, const char *string)
{
    if (string)
        dc_message_add_bytes(message, tag, string, strlen(string) + 1);
}

bool dc_message_next(struct dc_message *message, struct dc_field *field)
{
    struct dc_field_header header;
    size_t left = message->length - message->position;
    if (left < sizeof header)
        return false;
    memcpy(&header, message->bytes + message->position, sizeof header);
    if (header.length == 0 || header.length > left - sizeof header)
        return false;
    const char *value = message->bytes + message->position + sizeof header;
    *field = (struct dc_field){.tag = header.tag,
                               .string = value[header.length - 1] ? "" : value,
                               .bytes = value,
                               .size = header.length};
    if (header.length == sizeof field->number)
        memcpy(&field->number, value, sizeof field->number);
    message->position += sizeof header + header.length;
    return true;
}

static long transfer(long syscall_number, int socket, struct msghdr *envelope, int flags)
{
    long result;
    do
        result = DC_SYSCALL(syscall_number, socket, envelope, flags);
    while (result == -EINTR);
    return result;
}

bool dc_message_send(int socket, struct dc_message *message)
{
    struct iovec content = {message->bytes, message->length};
    struct msghdr envelope = {.msg_iov = &content, .msg_iovlen = 1};
    union fd_control control = {.bytes = {0}};
    if (message->attached_fd >= 0) {
        control.header.cmsg_len = CMSG_LEN(sizeof(int));
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&control.header), &message->attached_fd, sizeof(int));
        envelope.msg_control = &control;
        envelope.msg_controllen = sizeof control;
    }
    return transfer(SYS_sendmsg, socket, &envelope, MSG_NOSIGNAL) > 0;
}

bool dc_message_receive(int socket, struct dc_message *message)
{
    struct iovec content = {message->bytes, sizeof message->bytes};
    union fd_control control = {.bytes = {0}};
    struct msghdr envelope = {.msg_iov = &content,
                              .msg_iovlen = 1,
                              .msg_control = &control,
                              .msg_controllen = sizeof control};
    dc_message_clear(message);
    long length = transfer(SYS_recvmsg, socket, &envelope, MSG_CMSG_CLOEXEC);
    if (length <= 0)
        return false;
    message->length = (size_t)length;
    if (control.header.cmsg_type == SCM_RIGHTS)
        memcpy(&message->attached_fd, CMSG_DATA(&control.header), sizeof(int));
    return true;
}
