/* Verbs commands on the guest's soft-RoCE device, with no library between. */
#include "case.h"

#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

/* A request or a response, and its size. */
#define WHOLE(pointer) pointer, sizeof *(pointer)

static inline int by_write(int fd, uint32_t command, const void *request, size_t size, void *answer,
                           size_t room)
{
    struct {
        struct ib_uverbs_cmd_hdr header;
        uint64_t words[32];
    } message;
    size_t length = sizeof message.header + size;
    message.header = (struct ib_uverbs_cmd_hdr){command, length / 4, room / 4};
    memcpy(message.words, request, size);
    if (answer)
        message.words[0] = (uintptr_t)answer;
    return write(fd, &message, length) < 0 ? -1 : 0;
}

/* The request must be too long to go inline. */
static inline int by_ioctl(int fd, uint32_t command, const void *request, size_t size, void *answer,
                           size_t room)
{
    struct {
        struct ib_uverbs_ioctl_hdr header;
        struct ib_uverbs_attr attrs[3];
    } call = {
        {.length = sizeof call,
         .object_id = UVERBS_OBJECT_DEVICE,
         .method_id = UVERBS_METHOD_INVOKE_WRITE,
         .num_attrs = 3,
         .driver_id = RDMA_DRIVER_RXE},
        {{.attr_id = UVERBS_ATTR_WRITE_CMD, .len = sizeof(uint64_t), .data = command},
         {.attr_id = UVERBS_ATTR_CORE_IN, .len = size, .data = (uintptr_t)request},
         {.attr_id = UVERBS_ATTR_CORE_OUT, .len = room, .data = (uintptr_t)answer}},
    };
    return ioctl(fd, RDMA_VERBS_IOCTL, &call);
}

static inline int open_adapter(void)
{
    int fd = open("/dev/infiniband/uverbs0", O_RDWR);
    struct ib_uverbs_get_context request;
    struct ib_uverbs_get_context_resp answer;
    NEED(by_write(fd, IB_USER_VERBS_CMD_GET_CONTEXT, WHOLE(&request), WHOLE(&answer)) == 0);
    return fd;
}

static inline uint32_t allocate_domain(int fd)
{
    struct ib_uverbs_alloc_pd request;
    struct ib_uverbs_alloc_pd_resp answer;
    NEED(by_write(fd, IB_USER_VERBS_CMD_ALLOC_PD, WHOLE(&request), WHOLE(&answer)) == 0);
    return answer.pd_handle;
}
