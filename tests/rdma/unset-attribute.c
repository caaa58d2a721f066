/* Moves a queue pair to INIT with a mask that names an attribute which is never set. */
#include <err.h>
#include <infiniband/verbs.h>

int main(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    struct ibv_context *context = devices && *devices ? ibv_open_device(*devices) : NULL;
    if (!context)
        errx(2, "no device");
    struct ibv_cq *queue = ibv_create_cq(context, 4, NULL, NULL, 0);
    struct ibv_qp *pair = ibv_create_qp(
        ibv_alloc_pd(context),
        &(struct ibv_qp_init_attr){
            .send_cq = queue, .recv_cq = queue, .cap = {1, 1, 1, 1}, .qp_type = IBV_QPT_RC});
    if (!pair)
        err(2, "ibv_create_qp");

    struct ibv_qp_attr attributes;
    attributes.qp_state = IBV_QPS_INIT;
    attributes.pkey_index = 0;
    attributes.port_num = 1;
    ibv_modify_qp(pair, &attributes,
                  IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
    return 0;
}
