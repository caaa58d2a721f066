/* The providers that no guest has, and the methods that came with them. */
#include "verbs.h"

#include <rdma/bnxt_re-abi.h>
#include <rdma/efa-abi.h>
#include <rdma/erdma-abi.h>
#include <rdma/irdma-abi.h>
#include <rdma/mana-abi.h>
#include <rdma/rdma_user_ioctl.h>

#define READS_DATA(object, field) READS((object)->field, ".driver_data." #field)

static void efa(void)
{
    VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp), sizeof(struct efa_ibv_create_qp),
         sizeof(struct efa_ibv_create_qp_resp));
    struct efa_ibv_create_qp *pair = verb.data;
    SEND();
    READS_DATA(pair, sq_ring_size);
    READS_DATA(pair, reserved_98);
    WRITES(*(struct efa_ibv_create_qp_resp *)verb.reply);

    /* An older library's request ends before the flags. */
    VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp),
         offsetof(struct efa_ibv_create_qp, flags), 8);
    pair = verb.data;
    SEND();
    IGNORES(pair->flags);
    LEAVES(BYTES((char *)verb.reply + 8, 8));
}

static void irdma(void)
{
    VERB(REG_MR, SIZE(reg_mr), SIZE(reg_mr_resp), sizeof(struct irdma_mem_reg_req));
    struct irdma_mem_reg_req *region = verb.data;
    SEND();
    IGNORES(region->cq_pages);
    region->reg_type = IRDMA_MEMREG_TYPE_CQ;
    READS_DATA(region, cq_pages);
    IGNORES(region->sq_pages);
}

static void erdma(void)
{
    static char ring[128];
    VERB(CREATE_CQ, SIZE(create_cq), SIZE(create_cq_resp), sizeof(struct erdma_ureq_create_cq),
         sizeof(struct erdma_uresp_create_cq));
    *(struct erdma_ureq_create_cq *)verb.data = (struct erdma_ureq_create_cq){0, POINTER(ring), 64};
    SEND();
    WRITES(BYTES(ring, 64));
    LEAVES(BYTES(ring + 64, 64));
}

static void mana(void)
{
    VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp), sizeof(struct mana_ib_create_rc_qp));
    SEND();
    READS_DATA((struct mana_ib_create_rc_qp *)verb.data, queue_size);
    VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp), sizeof(struct mana_ib_create_qp));
    SEND();
    READS_DATA((struct mana_ib_create_qp *)verb.data, port);
}

static void driver_methods(void)
{
    uint64_t offset;
    use_adapter("bnxt_re");
    METHOD(BNXT_RE_OBJECT_ALLOC_PAGE, BNXT_RE_METHOD_ALLOC_PAGE);
    add(CREATED, BNXT_RE_ALLOC_PAGE_HANDLE, 0, 0);
    struct ib_uverbs_attr *type = add(INPUT, BNXT_RE_ALLOC_PAGE_TYPE, sizeof(uint64_t), 0);
    add(OUTPUT, BNXT_RE_ALLOC_PAGE_MMAP_OFFSET, sizeof offset, POINTER(&offset));
    CALL(accept_method);
    READS(type->data, ".BNXT_RE_ALLOC_PAGE_TYPE.data");
    WRITES(offset);
    CREATES("bnxt_re page", NEW_HANDLE, 0);
}

static void registration_by_method(void)
{
    static char memory[64];
    METHOD(UVERBS_OBJECT_MR, UVERBS_METHOD_REG_MR);
    add(CREATED, UVERBS_ATTR_REG_MR_HANDLE, 0, 0);
    add(INPUT, UVERBS_ATTR_REG_MR_ADDR, sizeof(uint64_t), POINTER(memory));
    add(INPUT, UVERBS_ATTR_REG_MR_LENGTH, sizeof(uint64_t), sizeof memory);
    struct ib_uverbs_attr *access =
        add(INPUT, UVERBS_ATTR_REG_MR_ACCESS_FLAGS, sizeof(uint32_t), 0);
    CALL(accept_method);
    CREATES("RDMA memory region", NEW_HANDLE, sizeof memory);
    LEAVES(memory);
    access->data = IB_UVERBS_ACCESS_LOCAL_WRITE | IB_UVERBS_ACCESS_REMOTE_WRITE;
    WRITES(memory);
}

static long one_invalid_entry(void *argument)
{
    REPLY(((struct hfi1_tid_info *)argument)->tidcnt, 1);
    return 0;
}

static void omni_path(void)
{
    int fd = simulate_device(&(struct device){.class = "hfi1_user", .major = 240});
    uint32_t entries[2];
    struct hfi1_tid_info list = {.tidlist = POINTER(entries)};
    IOCTL(fd, HFI1_IOCTL_TID_INVAL_READ, &list, one_invalid_entry);
    WRITES(entries[0]);
    LEAVES(entries[1]);
}

void run_scenarios(void)
{
    static const struct {
        const char *driver;
        void (*scenario)(void);
    } drivers[] = {{"efa", efa}, {"irdma", irdma}, {"erdma", erdma}, {"mana", mana}};
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++) {
        use_adapter(drivers[i].driver);
        by_both_carriers(drivers[i].scenario);
    }
    driver_methods();
    registration_by_method();
    omni_path();
}
