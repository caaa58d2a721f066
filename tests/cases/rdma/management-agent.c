// The agent's number comes back, and the unused fields of a datagram's header may stay unset.
// expect: Syscall param write(buf).hdr.timeout_ms
// expect: 1 errors from 1 contexts
// expect: not unhandled
// needs: rxe
#include "case.h"

#include <rdma/ib_user_mad.h>

int main(void)
{
    int fd = open("/dev/infiniband/umad0", O_RDWR);
    struct ib_user_mad_reg_req *agent = fresh(sizeof *agent);
    agent->qpn = 1;
    agent->mgmt_class = agent->rmpp_version = 0;
    NEED(ioctl(fd, IB_USER_MAD_ENABLE_PKEY) == 0);
    NEED(ioctl(fd, IB_USER_MAD_REGISTER_AGENT, agent) == 0);

    /* RoCE needs a global route, so the kernel refuses this one and nothing is sent. */
    struct ib_user_mad *datagram = fresh(sizeof *datagram + 256);
    struct ib_user_mad_hdr *header = &datagram->hdr;
    header->id = agent->id;
    header->retries = header->qpn = header->lid = header->pkey_index = 0;
    header->sl = header->path_bits = header->grh_present = 0;
    memset(datagram->data, 0, 256);
    NEED(write(fd, datagram, sizeof *datagram + 256) < 0);
    NEED(ioctl(fd, IB_USER_MAD_UNREGISTER_AGENT, &agent->id) == 0);
}
