// An unset attribute, on the stack or on the heap, is reported at the call and not again below it.
// expect: ibv_modify_qp(attr).qp_access_flags
// expect: ERROR SUMMARY: 2 errors
// stock: yes
// libs: -libverbs
// needs: rxe
#include "case.h"
#include <infiniband/verbs.h>

__attribute__((noinline)) static void initialise(struct ibv_context *context,
                                                 struct ibv_qp_attr *attributes)
{
    struct ibv_cq *queue = ibv_create_cq(context, 4, NULL, NULL, 0);
    struct ibv_qp *pair = ibv_create_qp(
        ibv_alloc_pd(context),
        &(struct ibv_qp_init_attr){
            .send_cq = queue, .recv_cq = queue, .cap = {1, 1, 1, 1}, .qp_type = IBV_QPT_RC});
    NEED(pair);
    attributes->qp_state = IBV_QPS_INIT;
    attributes->pkey_index = 0;
    attributes->port_num = 1;
    ibv_modify_qp(pair, attributes,
                  IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
}

int main(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    NEED(devices && *devices);
    struct ibv_context *context = ibv_open_device(*devices);
    NEED(context);
    struct ibv_qp_attr on_stack, set = {0};
    initialise(context, &set);
    initialise(context, &on_stack);
    initialise(context, fresh(sizeof(struct ibv_qp_attr)));
    return 0;
}
