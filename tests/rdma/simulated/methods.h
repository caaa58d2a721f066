/* Builds calls of RDMA_VERBS_IOCTL for a simulated adapter. */
#include "simulator.h"

#include <errno.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define NEW_HANDLE 7
#define MAX_ATTRIBUTES 16

/* A field of *object is an input, and is reported by its own name. */
#define READS_FIELD(object, field) READS((object)->field, "." #field)

static int adapter;

static struct {
    struct ib_uverbs_ioctl_hdr header;
    struct ib_uverbs_attr attrs[MAX_ATTRIBUTES];
} method;

static char method_prefix[96];
static enum role {
    INPUT,
    OUTPUT,
    CREATED
} roles[MAX_ATTRIBUTES];

static inline void use_adapter(const char *driver)
{
    adapter = simulate_device(&(struct device){
        .class = "infiniband_verbs", .driver = driver, .major = 231, .minor = 192});
}

#define METHOD(object, number) begin_method(object, number, #number)

static inline void begin_method(uint16_t object, uint16_t number, const char *name)
{
    method.header = (struct ib_uverbs_ioctl_hdr){
        .length = sizeof method.header, .object_id = object, .method_id = number};
    snprintf(method_prefix, sizeof method_prefix, "ioctl(%s)", name);
}

static inline struct ib_uverbs_attr *add(enum role role, uint16_t id, size_t length, uint64_t data)
{
    struct ib_uverbs_attr *attr = &method.attrs[method.header.num_attrs];
    *attr = (struct ib_uverbs_attr){
        .attr_id = id, .len = length, .flags = UVERBS_ATTR_F_MANDATORY, .data = data};
    roles[method.header.num_attrs++] = role;
    method.header.length += sizeof *attr;
    return attr;
}

/* Makes every new object, and flags every output as written. */
static inline long accept_method(void *argument)
{
    for (unsigned i = 0; i < method.header.num_attrs; i++) {
        if (roles[i] == CREATED)
            REPLY(method.attrs[i].data, NEW_HANDLE);
        if (roles[i] == OUTPUT) {
            uint16_t flags = method.attrs[i].flags | UVERBS_ATTR_F_VALID_OUTPUT;
            REPLY(method.attrs[i].flags, flags);
        }
    }
    return 0;
}

#define CALL(kernel) \
    begin_call(HERE, method_prefix, kernel, SYS_ioctl, adapter, RDMA_VERBS_IOCTL, (long)&method)
