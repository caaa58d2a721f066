// The gaps between the values of a per-CPU map go unread, and a bloom filter's lookup reads its
// value.
// expect: not wrong count
// expect: Syscall param bpf(BPF_MAP_LOOKUP_ELEM).value points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "bpf.h"
#include "tries.h"

#define MOST_CPUS 64

int main(void)
{
    int map = make_map(BPF_MAP_TYPE_PERCPU_ARRAY, sizeof(uint32_t));
    uint32_t(*values)[2] = fresh(MOST_CPUS * sizeof *values), key = 0;
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        values[cpu][0] = 1;
    SILENT(NEED(bpf(BPF_MAP_UPDATE_ELEM, element(map, &key, values)) == 0));
    UNSET(values[0][0]);
    REPORTED(bpf(BPF_MAP_UPDATE_ELEM, element(map, &key, values)));

    union bpf_attr *request = zeroed();
    request->map_type = BPF_MAP_TYPE_BLOOM_FILTER;
    request->value_size = sizeof key;
    request->max_entries = 8;
    int filter = bpf(BPF_MAP_CREATE, request);
    NEED(filter >= 0);
    SILENT(bpf(BPF_MAP_LOOKUP_ELEM, element(filter, NULL, &key)));
    REPORTED(bpf(BPF_MAP_LOOKUP_ELEM, element(filter, NULL, FRESH(uint32_t))));
    return 0;
}
