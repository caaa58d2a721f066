/* One faulty call, reached through two callers whose frames have the same size. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define OWN_FRAME __attribute__((noinline))

static int sink;
static volatile int calls;

static OWN_FRAME void send_fresh(void)
{
    char *fresh = malloc(8);
    calls += (int)write(sink, fresh, 8); /* the write */
    free(fresh);
}

static OWN_FRAME void from_left(void)
{
    send_fresh(); /* the left call */
    calls += 1;
}

static OWN_FRAME void from_right(void)
{
    send_fresh(); /* the right call */
    calls += 2;
}

/* Only the frame pointer leads out of this one. */
static OWN_FRAME void below_array(size_t size)
{
    volatile char array[size];
    array[0] = 1;
    send_fresh(); /* the call below an array */
    calls += array[0];
}

static OWN_FRAME void ask_unknown(void)
{
    calls += ioctl(sink, 0x7e7e, &sink);
}

int main(int count, char **arguments)
{
    (void)arguments;
    sink = open("/dev/null", O_WRONLY);
    for (int i = 0; i < 100; i++) {
        from_left();
        from_right();
    }
    below_array((size_t)count * 1000); /* the outermost call */
    below_array((size_t)count * 100000);
    ask_unknown(); /* the warning */
    return 0;
}
