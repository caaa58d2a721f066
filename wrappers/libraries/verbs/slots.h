/* Most verbs are inline calls through an object's function pointers. These wrap them. */
#ifndef DEFCHECK_VERBS_SLOTS_H
#define DEFCHECK_VERBS_SLOTS_H

#include <infiniband/verbs.h>

void dc_wrap_context(struct ibv_context *context);
void dc_wrap_extended_pair(struct ibv_qp_ex *pair);
void dc_wrap_extended_cq(struct ibv_cq_ex *cq);
void dc_wrap_work_queue(struct ibv_wq *queue);
void dc_wrap_device_memory(struct ibv_dm *memory);

#endif
