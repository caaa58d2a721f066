/* usage: post-and-poll ROUNDS
 * Each round posts a receive and a send over loopback-verbs.c, and polls both completions. */
#include <err.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>

#undef ibv_reg_mr

#define MESSAGE_WORDS 8

struct buffers {
    uint64_t out[MESSAGE_WORDS], in[MESSAGE_WORDS];
};

int main(int count, char **words)
{
    struct buffers *buffers = calloc(1, sizeof *buffers);
    if (count != 2 || !buffers)
        errx(2, "usage: post-and-poll ROUNDS");
    struct ibv_context *context = ibv_open_device(NULL);
    struct ibv_pd *domain = ibv_alloc_pd(context);
    struct ibv_mr *region = ibv_reg_mr(domain, buffers, sizeof *buffers, IBV_ACCESS_LOCAL_WRITE);
    struct ibv_cq *queue = ibv_create_cq(context, 2, NULL, NULL, 0);
    struct ibv_qp_init_attr creation = {.send_cq = queue, .recv_cq = queue, .qp_type = IBV_QPT_RC};
    struct ibv_qp *pair = ibv_create_qp(domain, &creation);

    struct ibv_sge in = {(uintptr_t)buffers->in, sizeof buffers->in, region->lkey};
    struct ibv_sge out = {(uintptr_t)buffers->out, sizeof buffers->out, region->lkey};
    struct ibv_recv_wr receive = {.sg_list = &in, .num_sge = 1}, *refused_receive = NULL;
    struct ibv_send_wr send = {
        .sg_list = &out, .num_sge = 1, .opcode = IBV_WR_SEND, .send_flags = IBV_SEND_SIGNALED};
    struct ibv_send_wr *refused_send = NULL;
    unsigned long long sum = 0;
    for (long round = strtol(words[1], NULL, 10); round > 0; round--) {
        struct ibv_wc completions[2];
        buffers->out[0] = (uint64_t)round;
        if (ibv_post_recv(pair, &receive, &refused_receive) ||
            ibv_post_send(pair, &send, &refused_send) || ibv_poll_cq(queue, 2, completions) != 2)
            errx(1, "a round failed");
        sum += buffers->in[0];
    }
    printf("%llu\n", sum);
    free(buffers);
    return 0;
}
