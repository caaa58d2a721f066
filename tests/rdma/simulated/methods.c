/* The methods of RDMA_VERBS_IOCTL and the kinds of their attributes. */
#include "methods.h"

#include <rdma/mlx5-abi.h>
#include <rdma/mlx5_user_ioctl_cmds.h>

#define UNMAKES(kind, object, number, id) \
    (METHOD(object, number), add(INPUT, id, 0, 5), CALL(accept_method), RELEASES(kind, 5))
#define MAKES(kind, object, number, id)                                   \
    (METHOD(object, number), add(CREATED, id, 0, 0), CALL(accept_method), \
     CREATES(kind, NEW_HANDLE, 0))
#define CORE(what, kind, object, number, id) \
    what(kind, UVERBS_OBJECT_##object, UVERBS_METHOD_##number, UVERBS_ATTR_##id##_HANDLE)

static void objects(void)
{
    CORE(MAKES, "file descriptor", ASYNC_EVENT, ASYNC_EVENT_ALLOC, ASYNC_EVENT_ALLOC_FD);
    CORE(MAKES, "RDMA counter set", COUNTERS, COUNTERS_CREATE, CREATE_COUNTERS);
    CORE(MAKES, "RDMA completion queue", CQ, CQ_CREATE, CREATE_CQ);
    CORE(MAKES, "RDMA queue pair", QP, QP_CREATE, CREATE_QP);
    CORE(MAKES, "RDMA shared receive queue", SRQ, SRQ_CREATE, CREATE_SRQ);
    CORE(MAKES, "RDMA work queue", WQ, WQ_CREATE, CREATE_WQ);
    CORE(MAKES, "RDMA device memory", DM, DM_ALLOC, ALLOC_DM);
    CORE(MAKES, "RDMA memory region", MR, DM_MR_REG, REG_DM_MR);
    CORE(UNMAKES, "RDMA counter set", COUNTERS, COUNTERS_DESTROY, DESTROY_COUNTERS);
    CORE(UNMAKES, "RDMA completion queue", CQ, CQ_DESTROY, DESTROY_CQ);
    CORE(UNMAKES, "RDMA queue pair", QP, QP_DESTROY, DESTROY_QP);
    CORE(UNMAKES, "RDMA shared receive queue", SRQ, SRQ_DESTROY, DESTROY_SRQ);
    CORE(UNMAKES, "RDMA work queue", WQ, WQ_DESTROY, DESTROY_WQ);
    CORE(UNMAKES, "RDMA device memory", DM, DM_FREE, FREE_DM);
    CORE(UNMAKES, "RDMA memory region", MR, MR_DESTROY, DESTROY_MR);
    CORE(UNMAKES, "RDMA memory window", MW, MW_DESTROY, DESTROY_MW);
    CORE(UNMAKES, "RDMA protection domain", PD, PD_DESTROY, DESTROY_PD);
    CORE(UNMAKES, "RDMA XRC domain", XRCD, XRCD_DESTROY, DESTROY_XRCD);
    CORE(UNMAKES, "RDMA address handle", AH, AH_DESTROY, DESTROY_AH);
    CORE(UNMAKES, "RDMA flow rule", FLOW, FLOW_DESTROY, DESTROY_FLOW);
    CORE(UNMAKES, "RDMA flow action", FLOW_ACTION, FLOW_ACTION_DESTROY, DESTROY_FLOW_ACTION);
    CORE(UNMAKES, "RDMA indirection table", RWQ_IND_TBL, RWQ_IND_TBL_DESTROY, DESTROY_RWQ_IND_TBL);
}

static void inline_and_indirect_inputs(void)
{
    struct ib_uverbs_qp_cap wanted = {0};
    struct ib_uverbs_qp_cap granted;
    METHOD(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_CREATE);
    struct ib_uverbs_attr *made = add(CREATED, UVERBS_ATTR_CREATE_QP_HANDLE, 0, 0);
    struct ib_uverbs_attr *flags = add(INPUT, UVERBS_ATTR_CREATE_QP_FLAGS, 4, 0);
    struct ib_uverbs_attr *opaque = add(INPUT, UVERBS_ATTR_CREATE_QP_USER_HANDLE, 8, 0);
    add(INPUT, UVERBS_ATTR_CREATE_QP_TYPE, 8, IB_UVERBS_QPT_RC);
    add(INPUT, UVERBS_ATTR_CREATE_QP_CAP, sizeof wanted, POINTER(&wanted));
    add(OUTPUT, UVERBS_ATTR_CREATE_QP_RESP_CAP, sizeof granted, POINTER(&granted));
    CALL(accept_method);
    READS(method.header.reserved1, "ioctl(RDMA_VERBS_IOCTL).reserved1");
    READS(flags->attr_data, "ioctl(RDMA_VERBS_IOCTL).attrs[1].attr_data.reserved");
    IGNORES(made->data);
    IGNORES(opaque->data);
    READS(BYTES(&flags->data, 4), ".UVERBS_ATTR_CREATE_QP_FLAGS.data");
    IGNORES(BYTES((char *)&flags->data + 4, 4));
    READS(wanted.max_recv_wr, ".UVERBS_ATTR_CREATE_QP_CAP.data.max_recv_wr");
    NEEDS(granted, ".UVERBS_ATTR_CREATE_QP_RESP_CAP.data");
    WRITES(granted);

    add(INPUT, UVERBS_ATTR_CREATE_QP_SRQ_HANDLE, 0, 1);
    IGNORES(wanted.max_recv_wr);
    CALL(NULL);
    LEAVES(granted);
}

static uint64_t entry_count;

static long two_entries(void *argument)
{
    REPLY(*(uint32_t *)&entry_count, 2);
    return accept_method(argument);
}

static void tables(void)
{
    struct ib_uverbs_gid_entry gids[4];
    METHOD(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_GID_TABLE);
    add(INPUT, UVERBS_ATTR_QUERY_GID_TABLE_ENTRY_SIZE, 8, sizeof *gids);
    add(OUTPUT, UVERBS_ATTR_QUERY_GID_TABLE_RESP_ENTRIES, sizeof gids, POINTER(gids));
    add(OUTPUT, UVERBS_ATTR_QUERY_GID_TABLE_RESP_NUM_ENTRIES, 8, POINTER(&entry_count));
    CALL(two_entries);
    WRITES(gids[1]);
    LEAVES(gids[2]);

    uint32_t handles[4];
    METHOD(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_INFO_HANDLES);
    add(OUTPUT, UVERBS_ATTR_INFO_HANDLES_LIST, sizeof handles, POINTER(handles));
    add(OUTPUT, UVERBS_ATTR_INFO_TOTAL_HANDLES, 8, POINTER(&entry_count));
    CALL(two_entries);
    WRITES(handles[1]);
    LEAVES(handles[2]);
}

static void regions(void)
{
    METHOD(UVERBS_OBJECT_MR, UVERBS_METHOD_REG_DMABUF_MR);
    add(CREATED, UVERBS_ATTR_REG_DMABUF_MR_HANDLE, 0, 0);
    add(INPUT, UVERBS_ATTR_REG_DMABUF_MR_LENGTH, 8, 4096);
    CALL(accept_method);
    CREATES("RDMA memory region", NEW_HANDLE, 4096);

    struct ib_uverbs_sge ranges[2] = {0};
    METHOD(UVERBS_OBJECT_MR, UVERBS_METHOD_ADVISE_MR);
    add(INPUT, UVERBS_ATTR_ADVISE_MR_SGE_LIST, sizeof ranges, POINTER(ranges));
    CALL(accept_method);
    READS(ranges[1].lkey, ".UVERBS_ATTR_ADVISE_MR_SGE_LIST.data[1].lkey");
}

static long unknown_to_the_kernel(void *argument)
{
    return -EPROTONOSUPPORT;
}

static void allocate_access_region(uint32_t *page)
{
    METHOD(MLX5_IB_OBJECT_UAR, MLX5_IB_METHOD_UAR_OBJ_ALLOC);
    add(INPUT, MLX5_IB_ATTR_UAR_OBJ_ALLOC_TYPE, 8, 0);
    add(OUTPUT, MLX5_IB_ATTR_UAR_OBJ_ALLOC_PAGE_ID, sizeof *page, POINTER(page));
}

static void methods_without_a_spec(void)
{
    uint32_t page;
    allocate_access_region(&page);
    CALL(unknown_to_the_kernel);
    expect_warning("object and method 0x10081000");
    CALL(accept_method);
    IGNORES(method.attrs[0].data);
    WRITES(page);

    METHOD(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_PORT);
    add(OUTPUT, 0x77, sizeof page, POINTER(&page));
    expect_warning("attribute 0x77");
    CALL(accept_method);
    WRITES(page);
}

static long firmware_refuses(void *argument)
{
    accept_method(argument);
    return -EREMOTEIO;
}

static void mlx5_methods(void)
{
    uint32_t page;
    allocate_access_region(&page);
    CALL(accept_method);
    READS(method.attrs[0].data, ".MLX5_IB_ATTR_UAR_OBJ_ALLOC_TYPE.data");
    WRITES(page);

    char command[16] = "";
    char status[16];
    METHOD(MLX5_IB_OBJECT_DEVX, MLX5_IB_METHOD_DEVX_OTHER);
    add(INPUT, MLX5_IB_ATTR_DEVX_OTHER_CMD_IN, sizeof command, POINTER(command));
    add(OUTPUT, MLX5_IB_ATTR_DEVX_OTHER_CMD_OUT, sizeof status, POINTER(status));
    CALL(firmware_refuses);
    READS(command[15], ".MLX5_IB_ATTR_DEVX_OTHER_CMD_IN.data");
    WRITES(status);

    static char lent[64];
    METHOD(MLX5_IB_OBJECT_DEVX_UMEM, MLX5_IB_METHOD_DEVX_UMEM_REG);
    add(CREATED, MLX5_IB_ATTR_DEVX_UMEM_REG_HANDLE, 0, 0);
    add(INPUT, MLX5_IB_ATTR_DEVX_UMEM_REG_ADDR, 8, POINTER(lent));
    add(INPUT, MLX5_IB_ATTR_DEVX_UMEM_REG_LEN, 8, sizeof lent);
    add(INPUT, MLX5_IB_ATTR_DEVX_UMEM_REG_ACCESS, 4, IB_UVERBS_ACCESS_LOCAL_WRITE);
    CALL(accept_method);
    WRITES(lent);
    CREATES("mlx5 DEVX memory", NEW_HANDLE, sizeof lent);

    static char ring[4][64];
    struct mlx5_ib_create_cq data = {.buf_addr = POINTER(ring), .cqe_size = sizeof *ring};
    METHOD(UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_CREATE);
    add(OUTPUT, UVERBS_ATTR_CREATE_CQ_RESP_CQE, 4, POINTER(&entry_count));
    add(INPUT, UVERBS_ATTR_UHW_IN, sizeof data, POINTER(&data));
    CALL(two_entries);
    READS(data.db_addr, ".driver_data.db_addr");
    WRITES(ring[2]);
    LEAVES(ring[3]);
}

void run_scenarios(void)
{
    use_adapter("rxe");
    objects();
    inline_and_indirect_inputs();
    tables();
    regions();
    methods_without_a_spec();
    use_adapter("mlx5");
    mlx5_methods();
}
