// expect: Syscall param write(RDMA_USER_CM_CMD_BIND_IP).addr.sin_port
// expect: 1 errors from 1 contexts
// needs: rxe
#include "case.h"

#include <rdma/rdma_user_cm.h>

int main(void)
{
    int fd = open("/dev/infiniband/rdma_cm", O_RDWR);
    struct rdma_ucm_create_id_resp made;
    struct {
        struct rdma_ucm_cmd_hdr header;
        union {
            struct rdma_ucm_create_id create;
            struct rdma_ucm_bind_ip bind;
        };
    } *first = fresh(sizeof *first), *second = fresh(sizeof *second);

    first->header =
        (struct rdma_ucm_cmd_hdr){RDMA_USER_CM_CMD_CREATE_ID, sizeof first->create, sizeof made};
    first->create.response = (uintptr_t)&made;
    first->create.ps = RDMA_PS_TCP;
    NEED(write(fd, first, sizeof *first) > 0);

    struct sockaddr_in *address = (void *)&second->bind.addr;
    second->header = (struct rdma_ucm_cmd_hdr){RDMA_USER_CM_CMD_BIND_IP, sizeof second->bind};
    second->bind.id = made.id;
    address->sin_family = AF_INET;
    address->sin_addr.s_addr = htonl(INADDR_ANY);
    NEED(write(fd, second, sizeof *second) > 0);
}
