// Keys and values have the sizes that the map was made with.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "bpf.h"
#include <sys/sysinfo.h>

static void use_maps(void)
{
    int map = make_map(BPF_MAP_TYPE_HASH, 6), first = 0;
    char *bytes = fresh(4096);
    NEED(bpf(BPF_MAP_UPDATE_ELEM, element(map, text("key"), text("value"))) == 0);
    FILLS(bytes, 6, bpf(BPF_MAP_LOOKUP_ELEM, element(map, "key", bytes)) == 0);
    FILLS(bytes, 4, bpf(BPF_MAP_GET_NEXT_KEY, element(map, NULL, bytes)) == 0);
    map = make_map(BPF_MAP_TYPE_PERCPU_ARRAY, 4);
    FILLS(bytes, 8 * get_nprocs_conf(), bpf(BPF_MAP_LOOKUP_ELEM, element(map, &first, bytes)) == 0);
}

int main(void)
{
    use_maps();
    struct bpf_insn code[] = {{.code = BPF_ALU64 | BPF_MOV | BPF_K}, {.code = BPF_JMP | BPF_EXIT}};
    char *log = fresh(4096);
    union bpf_attr *request = zeroed();
    request->prog_type = BPF_PROG_TYPE_SOCKET_FILTER;
    request->insns = (uintptr_t)code;
    request->insn_cnt = 2;
    request->license = (uintptr_t)text("GPL");
    request->log_buf = (uintptr_t)log;
    request->log_size = 4096;
    request->log_level = 1;
    int program;
    FILLS(log, 8, (program = bpf(BPF_PROG_LOAD, request)) >= 0);

    struct bpf_insn *translated = fresh(64);
    struct bpf_prog_info info;
    request = zeroed();
    request->info.bpf_fd = program;
    request->info.info = (uintptr_t)&info;
    request->info.info_len = sizeof info;
    FILLS(translated, sizeof code,
          (info = (struct bpf_prog_info){.xlated_prog_len = 64,
                                         .xlated_prog_insns = (uintptr_t)translated},
           bpf(BPF_OBJ_GET_INFO_BY_FD, request) == 0));
    return 0;
}
