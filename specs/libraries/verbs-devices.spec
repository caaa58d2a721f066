# libibverbs: devices, domains and memory. From rdma-core's libibverbs/verbs.c, device.c and cmd*.c.
# wrappers/libraries/verbs/slots.c puts the `through` entries in place.
include <infiniband/verbs.h>
library "libibverbs.so.1"

function ibv_get_device_list(num_devices -> out int)
function ibv_open_device(device) after dc_verbs_opened
function ibv_import_device(cmd_fd) after dc_verbs_opened
function ibv_close_device(context) before dc_verbs_closing

# A provider's own function may have opened the device.
function ibv_alloc_pd(context) before dc_verbs_using_context
function ibv_import_pd(context, pd_handle) before dc_verbs_using_context

function ibv_get_async_event(context, event -> out struct ibv_async_event) succeeds ret == 0 after dc_verbs_got_event
function ibv_ack_async_event(event -> ignore struct ibv_async_event { in event_type })

function ibv_query_device(context, device_attr -> out struct ibv_device_attr) succeeds ret == 0
function query_device_ex as ibv_query_device_ex(context, input -> in struct ibv_query_device_ex_input,
    attr -> out byte[attr_size], attr_size) succeeds ret == 0 through struct verbs_context.query_device_ex

# The exported function is for programs that were built when the struct was shorter.
function ibv_query_port(context, port_num,
    port_attr -> out byte[offsetof(struct ibv_port_attr, port_cap_flags2)]) succeeds ret == 0
function query_port as ibv_query_port(context, port_num, port_attr -> out byte[port_attr_len],
    port_attr_len) succeeds ret == 0 through struct verbs_context.query_port

function ibv_query_gid(context, port_num, index, gid -> out union ibv_gid) succeeds ret == 0
function _ibv_query_gid_ex as ibv_query_gid_ex(context, port_num, gid_index,
    entry -> out struct ibv_gid_entry, flags, entry_size) succeeds ret == 0
function _ibv_query_gid_table as ibv_query_gid_table(context,
    entries -> out byte[max_entries * entry_size] filled ret * entry_size, max_entries, flags, entry_size)
function ibv_query_pkey(context, port_num, index, pkey -> out u16) succeeds ret == 0

function ibv_query_rt_values_ex(context, values -> struct ibv_values_ex {
    inout comp_mask
    when ret == 0 && new comp_mask & IBV_VALUES_MASK_RAW_CLOCK { out raw_clock }
}) succeeds ret == 0 through struct verbs_context.query_rt_values

function ibv_alloc_td(context, init_attr -> in struct ibv_td_init_attr) through struct verbs_context.alloc_td
function ibv_alloc_parent_domain(context, attr -> ignore struct ibv_parent_domain_init_attr {
    in pd, td, comp_mask
    if comp_mask & IBV_PARENT_DOMAIN_INIT_ATTR_ALLOCATORS { in alloc, free }
}) through struct verbs_context.alloc_parent_domain

function ibv_open_xrcd(context, xrcd_init_attr -> struct ibv_xrcd_init_attr {
    in comp_mask
    if comp_mask & IBV_XRCD_INIT_ATTR_FD { in .fd }
    if comp_mask & IBV_XRCD_INIT_ATTR_OFLAGS { in oflags }
}) through struct verbs_context.open_xrcd

# The hooks judge the range, since a registration cache may have rounded it.
function ibv_reg_mr(pd, addr, length, access) before dc_verbs_registering after dc_verbs_registered
function ibv_reg_mr_iova, ibv_reg_mr_iova2(pd, addr, length, iova, access) before dc_verbs_registering_at after dc_verbs_registered
function ibv_rereg_mr(mr, flags, pd, addr, length, access) succeeds ret == 0 before dc_verbs_reregistering after dc_verbs_reregistered {
    if flags & IBV_REREG_MR_CHANGE_PD { in pd }
    if flags & IBV_REREG_MR_CHANGE_TRANSLATION { in addr, length }
}
function ibv_dereg_mr(mr) before dc_verbs_deregistering
function ibv_advise_mr(pd, advice, flags, sg_list -> in struct ibv_sge[num_sge], num_sge) through struct verbs_context.advise_mr

function ibv_alloc_dm(context, attr -> in struct ibv_alloc_dm_attr) through struct verbs_context.alloc_dm after dc_verbs_made_device_memory
function ibv_import_dm(context, dm_handle) after dc_verbs_made_device_memory
function ibv_memcpy_to_dm(dm, dm_offset, host_addr -> in byte[length], length) through struct ibv_dm.memcpy_to_dm
function ibv_memcpy_from_dm(host_addr -> out byte[length], dm, dm_offset, length) succeeds ret == 0 through struct ibv_dm.memcpy_from_dm

function ibv_create_counters(context, init_attr -> in struct ibv_counters_init_attr) through struct verbs_context.create_counters
function ibv_attach_counters_point_flow(counters, attr -> in struct ibv_counter_attach_attr,
    flow) through struct verbs_context.attach_counters_point_flow
function ibv_read_counters(counters, counters_value -> out u64[ncounters], ncounters,
    flags) succeeds ret == 0 through struct verbs_context.read_counters
