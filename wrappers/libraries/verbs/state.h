/*
 * What the adapter holds of the program's: registered regions, and requests that have not been
 * seen to complete. Every function here needs dc_verbs_lock.
 *
 * Completions do not always say which request they belong to. In doubt a request ends too early,
 * which can only hide a bug.
 */
#ifndef DEFCHECK_VERBS_STATE_H
#define DEFCHECK_VERBS_STATE_H

#include "records.h"

#include <infiniband/verbs.h>

/* By context and local key. */
struct dc_region {
    struct dc_record record;
    uint64_t iova; /* what requests call its first byte */
    uintptr_t start;
    size_t size;
    uint64_t serial;
};

/* While it is posted and lies in a heap block, the record is in the table of loans. */
struct dc_buffer {
    struct dc_record record;
    STAILQ_ENTRY(dc_buffer) in_request;
    struct dc_request *request;
    uintptr_t address; /* 0 if it is not in the program's memory, or no longer */
    uint32_t size;
    uint32_t key;
    uint64_t region_serial;
};

enum dc_flow {
    DC_FLOW_NONE,
    DC_FLOW_OUT,      /* the adapter reads the buffers */
    DC_FLOW_FETCHED,  /* it fills them, for a read or an atomic */
    DC_FLOW_RECEIVED, /* it fills them as far as the message goes */
};

struct dc_request {
    TAILQ_ENTRY(dc_request) in_queue;
    STAILQ_HEAD(, dc_buffer) buffers;
    struct dc_queue *queue;
    uint64_t id;
    uint64_t serial;
    uintptr_t caller;
    enum dc_flow flow;
    unsigned flags; /* of a send request */
    uint32_t batch; /* the same for all that one call posted */
    uint32_t position;
};

struct dc_queue {
    TAILQ_HEAD(dc_request_list, dc_request) requests; /* the oldest first */
    size_t length;
    const struct ibv_context *context;
    struct dc_pair *pair; /* NULL for a shared queue */
};

/* By context and number. */
struct dc_pair {
    struct dc_record record;
    const void *object, *send_cq, *receive_cq, *shared;
    struct dc_queue sends, receives;
    struct dc_queue built;  /* by the ibv_wr_ functions, and not yet posted */
    uint64_t last_answered; /* requests up to this serial were posted before something arrived */
    bool is_datagram;
    bool is_stopped;
    bool is_extended; /* its ibv_wr_ functions were wrapped */
};

/* A shared receive queue or a work queue, by its address. */
struct dc_shared_queue {
    struct dc_record record;
    struct dc_queue receives;
};

/* A completion queue whose completions are all seen and name their queue pair, by its address. */
struct dc_followed_cq {
    struct dc_record record;
    const struct ibv_context *context;
};

extern struct dc_verbs_state {
    struct dc_record_table regions, pairs, shared_queues, followed_cqs;
    struct dc_record_table loans; /* buffers, by the start of their heap block */
    struct dc_record_pool spare_regions, spare_pairs, spare_shared_queues, spare_cqs;
    struct dc_record_pool spare_requests, spare_buffers;
    uint64_t last_serial;
    uint32_t last_batch;
    bool may_poll_unseen;
} dc_verbs;

/* state.c */

void dc_region_add(const struct ibv_mr *region, uint64_t iova);
void dc_region_forget(const struct ibv_context *context, uint32_t key);

/* These two make the record if there is none. */
struct dc_pair *dc_pair_of(const struct ibv_qp *object);
struct dc_queue *dc_shared_queue_of(const void *object, const struct ibv_context *context);

void dc_pair_forget(const struct ibv_qp *object);
void dc_shared_queue_forget(const void *object);
void dc_cq_follow(const struct ibv_cq *object);
void dc_cq_forget(const void *object);
void dc_context_forget(const struct ibv_context *context);

/* requests.c */

struct dc_request *dc_request_add(struct dc_queue *queue, uint64_t id, enum dc_flow flow,
                                  unsigned flags);
struct dc_buffer *dc_request_add_buffer(struct dc_request *request, struct ibv_sge element);

/* The request, which is in `queue` or about to move there, goes to the adapter. */
void dc_request_post(struct dc_request *request, struct dc_queue *queue, uintptr_t caller);

/* Whether an earlier read or atomic will have filled part of the buffer when it is sent. */
bool dc_buffer_awaits_fetch(const struct dc_buffer *buffer);

void dc_request_drop(struct dc_request *request);
void dc_queue_clear(struct dc_queue *queue);

/* The adapter refused a batch's requests from this position on. */
void dc_queue_retract(struct dc_queue *queue, uint32_t batch, uint32_t position);

/* completions.c */

/* With `names_pair` false, the completion's qp_num is unknown. */
void dc_complete(const struct ibv_cq *cq, const struct ibv_wc *completion, bool names_pair);

/* loans.c */

void dc_loan_begin(struct dc_buffer *buffer);
void dc_loan_end(struct dc_buffer *buffer);

#endif
