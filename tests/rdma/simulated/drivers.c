/* The same commands on different drivers. */
#include "verbs.h"

#include <rdma/mlx4-abi.h>
#include <rdma/mlx5-abi.h>
#include <rdma/mthca-abi.h>
#include <rdma/rdma_user_rxe.h>
#include <rdma/siw-abi.h>

#define READS_DATA(object, field) READS((object)->field, ".driver_data." #field)

/* The simulated kernel says that a queue has NEW_HANDLE + 1 entries. */
static char ring[NEW_HANDLE + 2][64];

static void create_cq(size_t data_size, size_t reply_size)
{
    VERB(CREATE_CQ, SIZE(create_cq), SIZE(create_cq_resp), data_size, reply_size);
}

static void create_qp(size_t data_size, size_t reply_size)
{
    VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp), data_size, reply_size);
}

static void rxe(void)
{
    create_qp(0, sizeof(struct rxe_create_qp_resp));
    SEND();
    WRITES(*(struct rxe_create_qp_resp *)verb.reply);

    VERB(CREATE_AH, SIZE(create_ah), SIZE(create_ah_resp), 0, sizeof(struct rxe_create_ah_resp));
    SEND();
    WRITES(BYTES(verb.reply, 4));
    LEAVES(BYTES((char *)verb.reply + 4, 4));

    struct mminfo mapping;
    struct ib_uverbs_modify_srq *request = VERB(MODIFY_SRQ, SIZE(modify_srq), 0, 8);
    ((struct rxe_modify_srq_cmd *)verb.data)->mmap_info_addr = POINTER(&mapping);
    SEND();
    LEAVES(mapping);
    request->attr_mask = 1;
    WRITES(mapping);
}

static void siw(void)
{
    VERB(REG_MR, SIZE(reg_mr), SIZE(reg_mr_resp), sizeof(struct siw_ureq_reg_mr),
         sizeof(struct siw_uresp_reg_mr));
    struct siw_ureq_reg_mr *data = verb.data;
    SEND();
    READS_DATA(data, stag_key);
    IGNORES(data->pad);
    WRITES(*(struct siw_uresp_reg_mr *)verb.reply);

    create_cq(0, sizeof(struct siw_uresp_create_cq) + 8);
    SEND();
    WRITES(*(struct siw_uresp_create_cq *)verb.reply);
    LEAVES(BYTES((struct siw_uresp_create_cq *)verb.reply + 1, 8));
}

static void mthca(void)
{
    create_cq(sizeof(struct mthca_create_cq), sizeof(struct mthca_create_cq_resp));
    struct mthca_create_cq *data = verb.data;
    struct mthca_create_cq_resp *reply = verb.reply;
    SEND();
    READS_DATA(data, lkey);
    IGNORES(data->arm_db_page);
    WRITES(reply->cqn);
    LEAVES(reply->reserved);
}

static void mlx4(void)
{
    create_cq(sizeof(struct mlx4_ib_create_cq), sizeof(struct mlx4_ib_create_cq_resp));
    struct mlx4_ib_create_cq *queue = verb.data;
    queue->buf_addr = POINTER(ring);
    SEND();
    READS_DATA(queue, db_addr);
    WRITES(ring[3]);
    LEAVES(ring[4]);

    create_qp(sizeof(struct mlx4_ib_create_qp), 0);
    struct mlx4_ib_create_qp *pair = verb.data;
    SEND();
    READS_DATA(pair, log_sq_stride);
    IGNORES(pair->reserved);

    struct ib_uverbs_ex_create_qp *request =
        EXTENDED_VERB(CREATE_QP, SIZE(ex_create_qp), SIZE(ex_create_qp_resp),
                      sizeof(struct mlx4_ib_create_qp_rss));
    request->comp_mask = IB_UVERBS_CREATE_QP_MASK_IND_TABLE;
    SEND();
    READS_DATA((struct mlx4_ib_create_qp_rss *)verb.data, rx_hash_key);
}

static long short_capabilities(void *argument)
{
    REPLY(((struct mlx5_ib_query_device_resp *)verb.reply)->response_length, 16);
    return accept_verb(argument);
}

static void mlx5(void)
{
    create_cq(sizeof(struct mlx5_ib_create_cq), sizeof(struct mlx5_ib_create_cq_resp));
    struct mlx5_ib_create_cq *queue = verb.data;
    queue->buf_addr = POINTER(ring);
    queue->cqe_size = sizeof ring[0];
    SEND();
    READS_DATA(queue, reserved1);
    IGNORES(queue->uar_page_index);
    WRITES(ring[NEW_HANDLE]);
    LEAVES(ring[NEW_HANDLE + 1]);

    create_qp(sizeof(struct mlx5_ib_create_qp), sizeof(struct mlx5_ib_create_qp_resp));
    struct mlx5_ib_create_qp *pair = verb.data;
    SEND();
    READS_DATA(pair, sq_wqe_count);
    IGNORES(pair->access_key);
    pair->flags = MLX5_QP_FLAG_TYPE_DCT;
    READS_DATA(pair, access_key);
    WRITES(*(struct mlx5_ib_create_qp_resp *)verb.reply);

    EXTENDED_VERB(QUERY_DEVICE, SIZE(ex_query_device), SIZE(ex_query_device_resp), 0,
                  sizeof(struct mlx5_ib_query_device_resp));
    struct mlx5_ib_query_device_resp *capabilities = verb.reply;
    SEND_TO(short_capabilities);
    WRITES(capabilities->tso_caps);
    LEAVES(capabilities->rss_caps);
}

static void unknown_driver(void)
{
    create_cq(is_tunnelled ? 16 : 24, 8);
    expect_warning("driver data");
    SEND();
    IGNORES(BYTES(verb.data, 16));
    WRITES(BYTES(verb.reply, 8));
}

static void mlx5_optional_inputs(void)
{
    struct ib_uverbs_ex_modify_qp *change = EXTENDED_VERB(
        MODIFY_QP, SIZE(ex_modify_qp), SIZE(ex_modify_qp_resp), sizeof(struct mlx5_ib_modify_qp));
    struct mlx5_ib_modify_qp *pacing = verb.data;
    SEND();
    IGNORES(pacing->burst_info.max_burst_sz);
    READS_DATA(pacing, burst_info.reserved);
    change->base.attr_mask = 1 << 25;
    READS_DATA(pacing, burst_info.max_burst_sz);

    EXTENDED_VERB(CREATE_FLOW, SIZE(create_flow), SIZE(create_flow_resp), 16);
    SEND();
    READS(BYTES((char *)verb.data + 8, 8), ".driver_data.unused");

    struct ib_uverbs_create_srq *queue = VERB(CREATE_SRQ, SIZE(create_srq), SIZE(create_srq_resp));
    SEND();
    IGNORES(queue->srq_limit);
}

static void rxe_queue_limit(void)
{
    struct ib_uverbs_create_srq *queue = VERB(CREATE_SRQ, SIZE(create_srq), SIZE(create_srq_resp));
    SEND();
    READS_FIELD(queue, srq_limit);
}

void run_scenarios(void)
{
    static const struct {
        const char *driver;
        void (*scenario)(void);
    } drivers[] = {{"rxe", rxe},
                   {"rxe", rxe_queue_limit},
                   {"siw", siw},
                   {"mthca", mthca},
                   {"mlx4", mlx4},
                   {"mlx5", mlx5},
                   {"mlx5", mlx5_optional_inputs},
                   {"some_driver", unknown_driver}};
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++) {
        use_adapter(drivers[i].driver);
        by_both_carriers(drivers[i].scenario);
    }
}
