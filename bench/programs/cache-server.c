/* usage: cache-server PORT-FILE
 * A key-value server with a thread for each connection, on a loopback port that it writes to the
 * file. It serves cache-client's connections, and then prints how many bytes it has sent. */
#define _GNU_SOURCE
#include "cache-protocol.h"

#include <netinet/tcp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define BUCKETS 4096

struct entry {
    struct entry *next;
    size_t size;
    char *value;
    char key[];
};

static struct bucket {
    pthread_mutex_t lock;
    struct entry *first;
} buckets[BUCKETS];

static void *allocate(size_t size)
{
    void *block = malloc(size);
    if (!block)
        err(1, "malloc");
    return block;
}

static struct bucket *lock_bucket(const char *key)
{
    unsigned hash = 0;
    while (*key)
        hash = hash * 31 + (unsigned char)*key++;
    pthread_mutex_lock(&buckets[hash % BUCKETS].lock);
    return &buckets[hash % BUCKETS];
}

static struct entry *find_or_add(struct bucket *bucket, const char *key)
{
    struct entry *entry = bucket->first;
    while (entry && strcmp(entry->key, key) != 0)
        entry = entry->next;
    if (entry)
        return entry;
    entry = allocate(sizeof *entry + strlen(key) + 1);
    *entry = (struct entry){.next = bucket->first};
    memcpy(entry->key, key, strlen(key) + 1);
    return bucket->first = entry;
}

/* "KEY\n" asks for a value, and "KEY=VALUE\n" sets it first. The reply is "SIZE VALUE\n". */
static long answer(int fd, char *request)
{
    char *value = strchr(request, '='), size[24];
    if (value)
        *value++ = '\0';
    struct bucket *bucket = lock_bucket(request);
    struct entry *entry = find_or_add(bucket, request);
    if (value) {
        free(entry->value);
        entry->size = strlen(value);
        entry->value = memcpy(allocate(entry->size), value, entry->size);
    }
    struct iovec parts[] = {{size, snprintf(size, sizeof size, "%zu ", entry->size)},
                            {entry->value, entry->size},
                            {"\n", 1}};
    long sent = must(writev(fd, parts, 3));
    pthread_mutex_unlock(&bucket->lock);
    return sent;
}

static void *serve(void *connection)
{
    int fd = (int)(long)connection;
    must(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
    char request[LONGEST_LINE];
    long sent = 0;
    while (receive_line(fd, request))
        sent += answer(fd, request);
    close(fd);
    return (void *)sent;
}

static int listen_and_announce(const char *path)
{
    struct sockaddr_in address = loopback_address(0);
    int listener = must(socket(AF_INET, SOCK_STREAM, 0));
    must(bind(listener, (struct sockaddr *)&address, sizeof address));
    must(listen(listener, CONNECTIONS));
    must(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "%d\n", ntohs(address.sin_port)) < 0 || fclose(file))
        err(1, "%s", path);
    return listener;
}

int main(int count, char **words)
{
    if (count != 2)
        errx(2, "usage: cache-server PORT-FILE");
    for (size_t i = 0; i < BUCKETS; i++)
        pthread_mutex_init(&buckets[i].lock, NULL);
    int listener = listen_and_announce(words[1]);
    pthread_t threads[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++)
        must(-pthread_create(&threads[i], NULL, serve, (void *)must(accept(listener, NULL, NULL))));
    long sum = 0;
    for (int i = 0; i < CONNECTIONS; i++) {
        void *sent;
        must(-pthread_join(threads[i], &sent));
        sum += (long)sent;
    }
    printf("%ld\n", sum);
    return 0;
}
