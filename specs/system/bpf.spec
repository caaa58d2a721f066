# bpf: kernel/bpf/syscall.c and net/bpf/test_run.c.
include <linux/bpf.h>

fd bpf_program = anon("bpf-prog")
fd bpf_types = anon("btf")
fd bpf_link = anon("bpf_link")
fd bpf_map = anon("bpf-map")

# Each count says how much room there is, and then how much the program has.
# Bytes past what the kernel knows must arrive as zeros, and are not written.
shape program_info(room, size) = shared struct bpf_prog_info within room filled size {
    inout nr_map_ids, xlated_prog_len, jited_prog_len, nr_jited_ksyms, nr_jited_func_lens
    inout nr_func_info, nr_line_info, nr_jited_line_info, nr_prog_tags
    inout func_info_rec_size, line_info_rec_size, jited_line_info_rec_size
    map_ids -> out u32[nr_map_ids] filled nr_map_ids
    xlated_prog_insns -> out byte[xlated_prog_len] filled xlated_prog_len
    jited_prog_insns -> out byte[jited_prog_len] filled jited_prog_len
    jited_ksyms -> out u64[nr_jited_ksyms] filled nr_jited_ksyms
    jited_func_lens -> out u32[nr_jited_func_lens] filled nr_jited_func_lens
    func_info -> out struct bpf_func_info[nr_func_info] filled nr_func_info
    line_info -> out struct bpf_line_info[nr_line_info] filled nr_line_info
    jited_line_info -> out u64[nr_jited_line_info] filled nr_jited_line_info
    prog_tags -> out byte[nr_prog_tags * BPF_TAG_SIZE] filled nr_prog_tags * BPF_TAG_SIZE
}

shape types_info(room, size) = shared struct bpf_btf_info within room filled size {
    inout btf_size, name_len
    btf -> out byte[btf_size] filled btf_size
    name -> out string[name_len]
}

# Only the reply says which kind of link it is, and so whether the request held a buffer.
shape link_info(room, size) = shared struct bpf_link_info within room filled size {
    if type == BPF_LINK_TYPE_RAW_TRACEPOINT || type == BPF_LINK_TYPE_ITER {
        old raw_tracepoint.tp_name -> out string[old raw_tracepoint.tp_name_len]
    }
    switch type {
        case BPF_LINK_TYPE_KPROBE_MULTI {
            if defined(kprobe_multi) {
                let count = min(old kprobe_multi.count, kprobe_multi.count)
                old kprobe_multi.addrs -> out u64[count]
                old kprobe_multi.cookies -> out u64[count]
            }
        }
        case BPF_LINK_TYPE_UPROBE_MULTI {
            let count = min(old uprobe_multi.count, uprobe_multi.count)
            old uprobe_multi.path -> out string[old uprobe_multi.path_size]
            old uprobe_multi.offsets -> out u64[count]
            old uprobe_multi.ref_ctr_offsets -> out u64[count]
            old uprobe_multi.cookies -> out u64[count]
        }
        case BPF_LINK_TYPE_TRACING_MULTI {
            let count = min(old tracing_multi.count, tracing_multi.count)
            old tracing_multi.ids -> out u32[count]
            old tracing_multi.addrs -> out u64[count]
            old tracing_multi.cookies -> out u64[count]
        }
        # The arms that have a name all start alike.
        case BPF_LINK_TYPE_PERF_EVENT {
            if defined(perf_event) && perf_event.type != BPF_PERF_EVENT_EVENT {
                old perf_event.kprobe.func_name -> out string[old perf_event.kprobe.name_len]
            }
        }
    }
}

shape map_info(room, size) = shared struct bpf_map_info within room filled size {
    if defined(hash) { hash -> out byte[hash_size]; inout hash_size }
}

# BPF_F_CPU and BPF_F_ALL_CPUS, which a program may use whatever headers built defcheck.
const FOR_CPUS_ALIKE = 8 | 16
const value_bytes(map, flags) = flags & FOR_CPUS_ALIKE ? map_element_size(map) : map_value_size(map)

# A map with a value for each CPU aligns them, and no program sees the bytes between.
shape given_values(size, total) = byte within total {
    self: byte[] step align(size, sizeof(u64)) { self: in byte[size] }
}
const has_gaps(map, flags) = map_element_size(map) % sizeof(u64) &&
                             value_bytes(map, flags) != map_element_size(map)

# The bytes after a command's last field must be zero.
fragment zeros(start, end) { start -> in byte[end - start] named unused }
const after(field) = &field + sizeof(field)

const HAS_COMMON_ATTRIBUTES = 1 << 16

# Keys and values are opaque to the kernel, but a key is compared whole, holes and all, and a value
# is passed on. A position in a batch has 4 bytes or more.
syscall bpf(int cmd, ptr attr, uint size, ptr attr_common, uint size_common) {
    let command = cmd & ~HAS_COMMON_ATTRIBUTES
    if cmd & HAS_COMMON_ATTRIBUTES && defined(struct bpf_common_attr) {
        in size_common
        attr_common -> in struct bpf_common_attr within size_common {
            when true { log_buf -> out string[log_size]; out log_true_size }
        }
    } else {
        ignore attr_common, size_common
    }
    let end = attr + size
    attr -> union bpf_attr within size {
        dispatch command {
            case BPF_MAP_CREATE {
                in map_type, key_size, value_size, max_entries, map_flags, map_ifindex, map_extra
                in btf_key_type_id, btf_value_type_id, btf_vmlinux_value_type_id
                map_name: in string
                if map_type == BPF_MAP_TYPE_ARRAY_OF_MAPS || map_type == BPF_MAP_TYPE_HASH_OF_MAPS {
                    in inner_map_fd
                }
                if map_flags & BPF_F_NUMA_NODE { in numa_node }
                if btf_key_type_id || btf_value_type_id { in btf_fd }
                if map_flags & BPF_F_VTYPE_BTF_OBJ_FD { in value_type_btf_obj_fd }
                if map_flags & BPF_F_TOKEN_FD { in map_token_fd }
                in excl_prog_hash_size
                excl_prog_hash -> in byte[excl_prog_hash_size]
                use zeros(after(excl_prog_hash_size), end)
                creates fd ret
            }
            case BPF_MAP_LOOKUP_ELEM, BPF_MAP_LOOKUP_AND_DELETE_ELEM {
                in map_fd, flags
                key -> in byte[map_key_size(map_fd)]
                if map_type(map_fd) == BPF_MAP_TYPE_BLOOM_FILTER {
                    value -> in byte[map_value_size(map_fd)]
                } else {
                    value -> out byte[value_bytes(map_fd, flags)]
                }
                use zeros(after(flags), end)
            }
            case BPF_MAP_UPDATE_ELEM {
                in map_fd, flags
                key -> in byte[map_key_size(map_fd)]
                if has_gaps(map_fd, flags) {
                    value -> given_values(map_element_size(map_fd), map_value_size(map_fd))
                } else {
                    value -> in byte[value_bytes(map_fd, flags)]
                }
                use zeros(after(flags), end)
            }
            case BPF_MAP_DELETE_ELEM {
                in map_fd
                key -> in byte[map_key_size(map_fd)]
                use zeros(after(key), end)
            }
            case BPF_MAP_GET_NEXT_KEY {
                in map_fd
                key -> in byte[map_key_size(map_fd)]
                next_key -> out byte[map_key_size(map_fd)]
                use zeros(after(next_key), end)
            }
            case BPF_MAP_FREEZE { in map_fd; use zeros(after(map_fd), end) }
            case BPF_MAP_LOOKUP_BATCH, BPF_MAP_LOOKUP_AND_DELETE_BATCH {
                let key_bytes = map_key_size(batch.map_fd)
                let element = value_bytes(batch.map_fd, batch.elem_flags)
                in batch.map_fd, batch.elem_flags, batch.flags
                batch.in_batch -> in byte[min(key_bytes, 4)]
                when ret == 0 || ret == -ENOENT {
                    inout batch.count
                    batch.out_batch -> out byte[min(key_bytes, 4)]
                    batch.keys -> out byte[batch.count * key_bytes] filled batch.count * key_bytes
                    batch.values ->
                        out byte[batch.count * element] filled batch.count * element
                }
                use zeros(after(batch), end)
            }
            case BPF_MAP_UPDATE_BATCH, BPF_MAP_DELETE_BATCH {
                in batch.map_fd, batch.elem_flags
                inout batch.count
                batch.keys -> in byte[batch.count * map_key_size(batch.map_fd)]
                if command == BPF_MAP_UPDATE_BATCH {
                    let total = batch.count * value_bytes(batch.map_fd, batch.elem_flags)
                    if has_gaps(batch.map_fd, batch.elem_flags) {
                        batch.values -> given_values(map_element_size(batch.map_fd), total)
                    } else {
                        batch.values -> in byte[total]
                    }
                }
                use zeros(after(batch), end)
            }

            case BPF_PROG_LOAD {
                in prog_type, insn_cnt, log_level, log_size, prog_flags, prog_ifindex
                in expected_attach_type, attach_btf_id, attach_prog_fd, fd_array
                in func_info_cnt, line_info_cnt, core_relo_cnt
                prog_name: in string
                insns -> in struct bpf_insn[insn_cnt]
                license -> in string
                when true { log_buf -> out string[log_size] }
                if func_info_cnt || line_info_cnt { in prog_btf_fd }
                if func_info_cnt { in func_info_rec_size }
                if line_info_cnt { in line_info_rec_size }
                if core_relo_cnt { in core_relo_rec_size }
                func_info -> in byte[func_info_cnt * func_info_rec_size]
                line_info -> in byte[line_info_cnt * line_info_rec_size]
                core_relos -> in byte[core_relo_cnt * core_relo_rec_size]
                when true { shared log_true_size } # an older kernel wants it zero
                if prog_flags & BPF_F_TOKEN_FD { in prog_token_fd }
                in fd_array_cnt, signature
                if fd_array_cnt { fd_array -> in int[fd_array_cnt] }
                if signature { in signature_size, keyring_id; signature -> in byte[signature_size] }
                use zeros(after(keyring_id), end)
                creates fd ret
            }
            case BPF_BTF_LOAD {
                in btf_size, btf_log_size, btf_log_level
                btf -> in byte[btf_size]
                when true { btf_log_buf -> out string[btf_log_size] }
                when true { shared btf_log_true_size }
                in btf_flags
                if btf_flags & BPF_F_TOKEN_FD { in btf_token_fd }
                use zeros(after(btf_token_fd), end)
                creates fd ret
            }
            case BPF_PROG_TEST_RUN {
                in test.prog_fd, test.data_size_in, test.ctx_size_in, test.repeat, test.flags
                in test.cpu, test.batch_size
                test.data_in -> in byte[test.data_size_in]
                test.ctx_in -> in byte[test.ctx_size_in]
                when ret == 0 || ret == -ENOSPC {
                    out test.retval, test.duration
                    inout test.data_size_out, test.ctx_size_out
                    # A size of 0 sets no limit.
                    let data_room = test.data_size_out ? test.data_size_out : new test.data_size_out
                    test.data_out -> out byte[data_room] filled test.data_size_out
                    test.ctx_out -> out byte[test.ctx_size_out] filled test.ctx_size_out
                }
                use zeros(after(test.batch_size), end)
            }

            case BPF_PROG_ATTACH {
                in target_fd, attach_bpf_fd, attach_type, attach_flags
                if attach_flags & BPF_F_REPLACE { in replace_bpf_fd }
                in relative_fd, expected_revision
                use zeros(after(expected_revision), end)
            }
            case BPF_PROG_DETACH {
                in target_fd, attach_bpf_fd, attach_type, attach_flags
                in relative_fd, expected_revision
                use zeros(after(expected_revision), end)
            }
            case BPF_PROG_QUERY {
                in query.target_fd, query.attach_type, query.query_flags
                when ret == 0 || ret == -ENOSPC {
                    out query.attach_flags
                    inout query.prog_cnt
                    query.prog_ids -> out u32[query.prog_cnt] filled query.prog_cnt
                    query.prog_attach_flags -> out u32[query.prog_cnt] filled query.prog_cnt
                    query.link_ids -> out u32[query.prog_cnt] filled query.prog_cnt
                    query.link_attach_flags -> out u32[query.prog_cnt] filled query.prog_cnt
                    shared query.revision
                }
            }
            case BPF_PROG_BIND_MAP { in prog_bind_map; use zeros(after(prog_bind_map), end) }
            case BPF_RAW_TRACEPOINT_OPEN {
                in raw_tracepoint.prog_fd
                raw_tracepoint.name -> in string
                use zeros(after(raw_tracepoint.cookie), end)
                creates fd ret
            }

            case BPF_LINK_CREATE {
                in link_create.prog_fd, link_create.target_fd, link_create.attach_type
                in link_create.flags
                switch link_create.attach_type {
                    case BPF_TRACE_ITER {
                        in link_create.iter_info_len
                        link_create.iter_info -> in byte[link_create.iter_info_len]
                    }
                    case BPF_TRACE_KPROBE_MULTI, BPF_TRACE_KPROBE_SESSION {
                        let count = link_create.kprobe_multi.cnt
                        in link_create.kprobe_multi.flags, link_create.kprobe_multi.cnt
                        link_create.kprobe_multi.syms -> ptr[count] { value -> in string }
                        link_create.kprobe_multi.addrs -> in ulong[count]
                        link_create.kprobe_multi.cookies -> in u64[count]
                    }
                    case BPF_TRACE_UPROBE_MULTI, BPF_TRACE_UPROBE_SESSION {
                        link_create.uprobe_multi {
                            path -> in string
                            offsets -> in ulong[cnt]
                            ref_ctr_offsets -> in ulong[cnt]
                            cookies -> in u64[cnt]
                            in cnt, flags, pid
                            if defined(path_fd) { in path_fd }
                        }
                    }
                    case BPF_TRACE_FENTRY_MULTI, BPF_TRACE_FEXIT_MULTI, BPF_TRACE_FSESSION_MULTI {
                        link_create.tracing_multi {
                            in cnt
                            ids -> in u32[cnt]
                            cookies -> in u64[cnt]
                        }
                    }
                    case BPF_NETFILTER { in link_create.netfilter }
                    case BPF_TCX_INGRESS, BPF_TCX_EGRESS, BPF_NETKIT_PRIMARY, BPF_NETKIT_PEER {
                        in link_create.tcx.relative_fd, link_create.tcx.expected_revision
                    }
                }
                creates fd ret
            }
            case BPF_LINK_UPDATE {
                link_update { in link_fd, new_prog_fd, flags, old_prog_fd }
                use zeros(after(link_update), end)
            }
            case BPF_LINK_DETACH { in link_detach; use zeros(after(link_detach), end) }
            case BPF_ITER_CREATE {
                in iter_create
                use zeros(after(iter_create), end)
                creates fd ret
            }
            case BPF_ENABLE_STATS {
                in enable_stats
                use zeros(after(enable_stats), end)
                creates fd ret
            }
            since 6.9 case BPF_TOKEN_CREATE {
                in token_create
                use zeros(after(token_create), end)
                creates fd ret
            }
            case BPF_PROG_STREAM_READ_BY_FD {
                prog_stream_read { stream_buf -> out byte[stream_buf_len] filled ret; in * }
                use zeros(after(prog_stream_read.prog_fd), end)
            }
            case BPF_PROG_ASSOC_STRUCT_OPS {
                in prog_assoc_struct_ops
                use zeros(after(prog_assoc_struct_ops), end)
            }

            case BPF_OBJ_PIN, BPF_OBJ_GET {
                in bpf_fd, file_flags
                pathname -> in string
                use zeros(after(file_flags), end)
                if command == BPF_OBJ_GET { creates fd ret }
            }
            case BPF_PROG_GET_NEXT_ID, BPF_MAP_GET_NEXT_ID, BPF_BTF_GET_NEXT_ID,
                 BPF_LINK_GET_NEXT_ID {
                in start_id
                out next_id
                use zeros(after(next_id), end)
            }
            case BPF_PROG_GET_FD_BY_ID, BPF_MAP_GET_FD_BY_ID, BPF_BTF_GET_FD_BY_ID,
                 BPF_LINK_GET_FD_BY_ID {
                in start_id
                use zeros(after(start_id), end)
                creates fd ret
            }
            case BPF_OBJ_GET_INFO_BY_FD {
                in info.bpf_fd
                inout info.info_len
                if info.bpf_fd is bpf_program {
                    info.info -> program_info(info.info_len, new info.info_len)
                } else if info.bpf_fd is bpf_types {
                    info.info -> types_info(info.info_len, new info.info_len)
                } else if info.bpf_fd is bpf_link {
                    info.info -> link_info(info.info_len, new info.info_len)
                } else if info.bpf_fd is bpf_map {
                    info.info -> map_info(info.info_len, new info.info_len)
                } else {
                    info.info -> shared byte[info.info_len] filled info.info_len
                }
                use zeros(after(info), end)
            }
            case BPF_TASK_FD_QUERY {
                in task_fd_query.pid, task_fd_query.fd, task_fd_query.flags
                when ret == 0 || ret == -ENOSPC {
                    inout task_fd_query.buf_len
                    task_fd_query.buf -> out string[task_fd_query.buf_len]
                    out task_fd_query.prog_id, task_fd_query.fd_type
                    out task_fd_query.probe_offset, task_fd_query.probe_addr
                }
                use zeros(after(task_fd_query), end)
            }
            # The kernel copies the attributes in before it looks at the command.
            default {
                unhandled "command" command
                when false { &self -> out byte[size <= 4096 ? size : 0] }
            }
        }
        ignore *
    }
}
