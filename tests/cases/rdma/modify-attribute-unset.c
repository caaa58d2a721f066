// Of all the unset attributes, the mask names one.
// expect: Syscall param write(IB_USER_VERBS_CMD_MODIFY_QP).qp_access_flags
// expect: 1 errors from 1 contexts
// needs: rxe
#include "uverbs.h"

#include <infiniband/verbs.h>

int main(void)
{
    struct ib_uverbs_modify_qp request;
    request.qp_handle = 0;
    request.attr_mask = IBV_QP_STATE | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS;
    request.qp_state = IBV_QPS_INIT;
    request.port_num = 1;
    by_write(open_adapter(), IB_USER_VERBS_CMD_MODIFY_QP, WHOLE(&request), NULL, 0);
}
