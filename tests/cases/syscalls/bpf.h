#include "syscalls.h"
#include <linux/bpf.h>

static inline long bpf(int command, union bpf_attr *attributes)
{
    return syscall(SYS_bpf, command, attributes, sizeof *attributes);
}

static inline union bpf_attr *zeroed(void)
{
    return memset(FRESH(union bpf_attr), 0, sizeof(union bpf_attr));
}

/* Its keys have 4 bytes. */
static inline int make_map(int type, unsigned value_size)
{
    union bpf_attr *request = zeroed();
    request->map_type = type;
    request->key_size = 4;
    request->value_size = value_size;
    request->max_entries = 1;
    int map = bpf(BPF_MAP_CREATE, request);
    NEED(map >= 0);
    return map;
}

static inline union bpf_attr *element(int map, const void *key, void *value)
{
    union bpf_attr *request = zeroed();
    request->map_fd = map;
    request->key = (uintptr_t)key;
    request->value = (uintptr_t)value;
    return request;
}
