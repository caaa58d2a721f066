/* A pool of fixed chunks, annotated so that defcheck treats them as it treats malloc's blocks. */
#include <defcheck.h>
#include <string.h>
#include <unistd.h>

#define CHUNK_SIZE 64
#define CHUNKS 16

struct pool {
    _Alignas(16) char chunks[CHUNKS][CHUNK_SIZE];
    char *unused[CHUNKS];
    int unused_count;
};

static void pool_start(struct pool *pool)
{
    for (pool->unused_count = 0; pool->unused_count < CHUNKS; pool->unused_count++)
        pool->unused[pool->unused_count] = pool->chunks[pool->unused_count];
    DEFCHECK_CREATE_MEMPOOL(pool, 0, 0);
    DEFCHECK_MAKE_MEM_NOACCESS(pool->chunks, sizeof pool->chunks);
}

static char *pool_take(struct pool *pool)
{
    char *chunk = pool->unused[--pool->unused_count];
    DEFCHECK_MEMPOOL_ALLOC(pool, chunk, CHUNK_SIZE);
    return chunk;
}

static void pool_give_back(struct pool *pool, char *chunk)
{
    DEFCHECK_MEMPOOL_FREE(pool, chunk);
    pool->unused[pool->unused_count++] = chunk;
}

static int send_message(struct pool *pool, char letter, size_t length)
{
    char *message = pool_take(pool);
    memset(message, letter, length);
    ssize_t sent = write(STDOUT_FILENO, message, CHUNK_SIZE);
    pool_give_back(pool, message);
    return sent == CHUNK_SIZE;
}

int main(void)
{
    static struct pool pool;
    pool_start(&pool);
    /* The second message gets the same chunk, and sends half of the first again. */
    int is_sent = send_message(&pool, 'a', CHUNK_SIZE) && send_message(&pool, 'b', CHUNK_SIZE / 2);
    DEFCHECK_DESTROY_MEMPOOL(&pool);
    return !is_sent;
}
