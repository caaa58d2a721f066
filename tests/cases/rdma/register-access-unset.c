// expect: Syscall param ioctl(IB_USER_VERBS_CMD_REG_MR).access_flags points to uninitialised byte(s)
// expect: is /dev/infiniband/uverbs0 (rxe)
// expect: 1 errors from 1 contexts
// needs: rxe
// stock: yes
#include "uverbs.h"

int main(void)
{
    int fd = open_adapter();
    struct ib_uverbs_reg_mr *request = fresh(sizeof *request);
    struct ib_uverbs_reg_mr_resp answer;
    request->start = request->hca_va = (uintptr_t)fresh(64);
    request->length = 64;
    request->pd_handle = allocate_domain(fd);
    by_ioctl(fd, IB_USER_VERBS_CMD_REG_MR, WHOLE(request), WHOLE(&answer));
}
