# The kernel objects that RDMA commands create, and what every kind of command shares.
include <rdma/ib_user_verbs.h>

resource protection_domain "RDMA protection domain"
resource memory_region "RDMA memory region"
resource memory_window "RDMA memory window"
resource completion_queue "RDMA completion queue"
resource queue_pair "RDMA queue pair"
resource shared_receive_queue "RDMA shared receive queue"
resource work_queue "RDMA work queue"
resource indirection_table "RDMA indirection table"
resource address_handle "RDMA address handle"
resource xrc_domain "RDMA XRC domain"
resource flow "RDMA flow rule"
resource flow_action "RDMA flow action"
resource device_memory "RDMA device memory"
resource counters "RDMA counter set"
resource completion_counter "RDMA completion counter"
resource dma_handle "RDMA DMA handle"

const extended(command) = IB_USER_VERBS_CMD_FLAG_EXTENDED | command

# The kernel fills all the room that it is given for a response, with zeros past its own struct.
fragment respond(response, response_size) { response -> out byte[response_size] named response }

# The kernel pins a range's pages without touching its bytes, and registration caches round ranges
# out past the heap blocks that they mean. So nothing is asked of the range before the call.
fragment lend_to_adapter(start, length) {
    if ret >= 0 { start -> shared byte[length] }
}
