/* Each function lets unset bytes of a stack leave the process, in a way of its own. */
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))
#define INLINED static inline __attribute__((always_inline))

static int sink;
static volatile int calls;
static void *(*volatile copy)(void *, const void *, size_t) = memcpy;

struct request {
    uint32_t command;
    struct {
        uint32_t kind, flags;
    } items[2][3];
};

INLINED void send_bytes(const void *bytes, size_t size)
{
    calls += (int)write(sink, bytes, size);
}

static FRAME void clear(void *bytes, size_t size)
{
    memset(bytes, 0, size);
    calls++;
}

FRAME void nested_member(void)
{
    struct request request; /* nested */
    clear(&request, sizeof request - sizeof(uint32_t));
    send_bytes(&request, sizeof request);
}

FRAME void padding(void)
{
    struct {
        uint32_t tag : 7, kind : 25;
        _Alignas(8) uint64_t value;
    } padded; /* padded */
    clear(&padded, sizeof(uint32_t));
    padded.value = 2;
    send_bytes(&padded, sizeof padded);
}

static FRAME void send_for_caller(const void *bytes, size_t size)
{
    send_bytes(bytes, size);
}

INLINED void inlined(void)
{
    char text[24]; /* inlined */
    clear(text, 8);
    send_for_caller(text, sizeof text);
}

/* An optimiser gives the two variables the same bytes. */
FRAME void shared_bytes(void)
{
    {
        char earlier[24];
        clear(earlier, 8);
    }
    inlined();
    calls++;
}

FRAME void variable_length(size_t count)
{
    uint32_t numbers[count]; /* array */
    copy(numbers, malloc(sizeof numbers), sizeof numbers);
    clear(numbers, (count - 2) * sizeof *numbers);
    send_bytes(numbers, sizeof numbers);
}

static int ends[2];

static FRAME void *send_for_thread(void *bytes)
{
    static char buffer[1 << 16];
    /* From the first byte until the pipe is drained, the other thread is inside write. */
    calls += (int)read(ends[0], buffer, 1);
    send_bytes(bytes, 16);
    while (read(ends[0], buffer, sizeof buffer) > 0)
        continue;
    return NULL;
}

FRAME void other_thread(void)
{
    static char more_than_fits[1 << 21];
    uint64_t job[2]; /* job */
    pthread_t thread;
    clear(job, sizeof *job);
    if (pipe(ends) != 0 || pthread_create(&thread, NULL, send_for_thread, job) != 0)
        abort();
    calls += (int)write(ends[1], more_than_fits, sizeof more_than_fits);
    close(ends[1]);
    pthread_join(thread, NULL);
}

struct options {
    int l_onoff, unrelated, other, l_linger;
};

static FRAME void apply(const volatile struct options *options)
{
    struct linger linger = {options->l_onoff, options->l_linger}; /* linger */
    calls +=
        setsockopt(socket(AF_UNIX, SOCK_STREAM, 0), SOL_SOCKET, SO_LINGER, &linger, sizeof linger);
}

FRAME void copied_field(void)
{
    struct options options; /* options */
    options.l_onoff = 1;
    apply(&options);
    calls++;
}

FRAME void copied_whole(void)
{
    static char queue[64];
    uint32_t bystander[4];
    struct {
        uint32_t serial, spare, length;
    } event; /* event */
    clear(bystander, 0);
    event.serial = 0x01020304;
    event.length = 12;
    copy(queue + 5, &event, sizeof event);
    send_bytes(queue, sizeof queue);
}

FRAME void unset_argument(void)
{
    int whence, filler[4]; /* whence */
    clear(&whence, 0);
    clear(filler, sizeof filler);
    calls += (int)lseek(sink, 0, whence);
}

struct large {
    uint64_t set[3], spare;
};

FRAME void takes_by_value(struct large argument) /* argument */
{
    send_bytes(&argument, sizeof argument);
}

FRAME void passes_by_value(void)
{
    struct large original; /* original */
    clear(&original, sizeof original.set);
    takes_by_value(original);
    calls++;
}

int main(int count, char **arguments)
{
    (void)arguments;
    sink = open("/dev/null", O_WRONLY);
    nested_member();
    padding();
    shared_bytes();
    variable_length((size_t)count + 6);
    other_thread();
    copied_field();
    copied_whole();
    unset_argument();
    passes_by_value();
    return 0;
}
