/* usage: fresh-buffers malloc|realloc|mmap SIZE ROUNDS
 * Each round sends a new buffer through libfabric, or with -DMPI through MPI, and checks what
 * arrives. A registration cache that has not heard of the last buffer's end sends stale pages. */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef MPI
#include <mpi.h>

static int rank;

static void start(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
}

static void exchange(const char *out, char *in, size_t size)
{
    MPI_Sendrecv(out, (int)size, MPI_BYTE, !rank, 0, in, (int)size, MPI_BYTE, !rank, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void stop(void)
{
    MPI_Finalize();
}

#else
#include <rdma/fabric.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>

#define MUST(call) must(call, #call)

static struct fid_cq *completions;
static struct fid_ep *endpoint;
static fi_addr_t self;

static void must(long result, const char *call)
{
    if (result < 0)
        errx(2, "%s: %s", call, fi_strerror((int)-result));
}

static void start(void)
{
    struct fi_info *hints = fi_allocinfo(), *info;
    struct fid_fabric *fabric;
    struct fid_domain *domain;
    struct fid_av *addresses;
    char name[128];
    size_t size = sizeof name;
    hints->caps = FI_MSG;
    hints->ep_attr->type = FI_EP_RDM;
    hints->fabric_attr->prov_name = strdup("verbs;ofi_rxm");
    hints->domain_attr->mr_mode = FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY;
    MUST(fi_getinfo(FI_VERSION(1, 17), "192.0.2.1", NULL, FI_SOURCE, hints, &info));
    MUST(fi_fabric(info->fabric_attr, &fabric, NULL));
    MUST(fi_domain(fabric, info, &domain, NULL));
    MUST(fi_cq_open(domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_CONTEXT}, &completions,
                    NULL));
    MUST(fi_av_open(domain, &(struct fi_av_attr){.type = FI_AV_MAP}, &addresses, NULL));
    MUST(fi_endpoint(domain, info, &endpoint, NULL));
    MUST(fi_ep_bind(endpoint, &addresses->fid, 0));
    MUST(fi_ep_bind(endpoint, &completions->fid, FI_SEND | FI_RECV));
    MUST(fi_enable(endpoint));
    MUST(fi_getname(&endpoint->fid, name, &size));
    MUST(fi_av_insert(addresses, name, 1, &self, 0, NULL));
}

static int count_completions(void)
{
    struct fi_cq_entry entry;
    long count = fi_cq_read(completions, &entry, 1);
    if (count == -FI_EAGAIN)
        return usleep(5000), 0;
    MUST(count);
    return 1;
}

static void exchange(const char *out, char *in, size_t size)
{
    long sent;
    int completed = 0;
    MUST(fi_recv(endpoint, in, size, NULL, FI_ADDR_UNSPEC, NULL));
    while ((sent = fi_send(endpoint, out, size, NULL, self, NULL)) == -FI_EAGAIN)
        completed += count_completions();
    MUST(sent);
    while (completed < 2)
        completed += count_completions();
}

static void stop(void)
{
}
#endif

static char *get(const char *way, size_t size)
{
    if (!strcmp(way, "mmap"))
        return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return malloc(size);
}

static void put(const char *way, char *buffer, size_t size)
{
    if (!strcmp(way, "mmap"))
        munmap(buffer, size);
    else
        free(strcmp(way, "realloc") ? buffer : realloc(buffer, size / 4));
}

int main(int count, char **words)
{
    if (count != 4)
        errx(2, "usage: fresh-buffers malloc|realloc|mmap SIZE ROUNDS");
    size_t size = strtoul(words[2], NULL, 0);
    int wrong = 0;
    start();
    for (int round = 1; round <= atoi(words[3]); round++) {
        char *out = memset(get(words[1], size), round, size);
        char *in = memset(get(words[1], size), 0, size);
        exchange(out, in, size);
        wrong += memcmp(in, out, size) != 0;
        put(words[1], out, size);
        put(words[1], in, size);
    }
    stop();
    if (wrong)
        errx(1, "wrong data in %d rounds", wrong);
    return 0;
}
