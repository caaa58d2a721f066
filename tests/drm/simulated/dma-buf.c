/* The allocators that the guests lack. */
#include "simulator.h"

#include <linux/dma-heap.h>
#include <linux/udmabuf.h>

static long descriptor_9(void *argument)
{
    REPLY(((struct dma_heap_allocation_data *)argument)->fd, 9);
    return 0;
}

void run_scenarios(void)
{
    int heap = simulate_device(&(struct device){.class = "dma_heap", .major = 250});
    struct dma_heap_allocation_data allocation = {.len = 4096};
    IOCTL(heap, DMA_HEAP_IOCTL_ALLOC, &allocation, descriptor_9);
    READS(allocation.fd, ".fd");
    CREATES("file descriptor", 9, 0);

    int udmabuf = simulate_device(&(struct device){.path = "/dev/udmabuf", .major = 10});
    uint64_t room[16] = {0};
    struct udmabuf_create_list *list = (void *)room;
    list->count = 2;
    IOCTL(udmabuf, UDMABUF_CREATE_LIST, list, NULL);
    READS(list->list[1].size, ".list[1].size");
    IGNORES(list->list[1].__pad);
    IGNORES(list->list[2]);
}
