// The last byte of a value, a flag, and the end of the union, which must be zero.
// expect: Syscall param bpf(BPF_MAP_UPDATE_ELEM).value points to uninitialised
// expect: Syscall param bpf(BPF_MAP_LOOKUP_ELEM).flags points to uninitialised
// expect: Syscall param bpf(BPF_MAP_FREEZE).unused points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "bpf.h"

int main(void)
{
    int map = make_map(BPF_MAP_TYPE_HASH, 6);
    char value[6] = "value";
    UNSET(value[5]);
    bpf(BPF_MAP_UPDATE_ELEM, element(map, "key", value));
    union bpf_attr *request = element(map, "key", value);
    UNSET(request->flags);
    bpf(BPF_MAP_LOOKUP_ELEM, request);
    request = FRESH(union bpf_attr);
    request->map_fd = map;
    bpf(BPF_MAP_FREEZE, request);
    return 0;
}
