/* A program, and a thread that answers its request in the kernel's stead, as a closed driver. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define QUERY 0xc0184194

struct query {
    char *name;
    uint32_t kind, handle, spare, flags;
};

static int listener, failure;
static char *elsewhere;

static void *drive(void *unused)
{
    struct seccomp_notif request = {0};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request);
    struct query *query = (struct query *)request.data.args[2];
    query->handle = 7;
    memcpy(query->name, "acme", 5);
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND,
          &(struct seccomp_notif_resp){.id = request.id, .error = failure});
    return unused;
}

static int listen_for_queries(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, QUERY, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                        &(struct sock_fprog){sizeof steps / sizeof *steps, steps});
}

int main(int count, char **words)
{
    failure = count > 1 ? -atoi(words[1]) : 0;
    pthread_t driver;
    listener = listen_for_queries();
    if (listener < 0 || pthread_create(&driver, NULL, drive, NULL))
        return 1;
    int fd = open("/dev/null", O_RDWR);
    struct query *query = malloc(sizeof *query);
    query->name = malloc(32);
    query->kind = query->flags = 1;
    ioctl(fd, QUERY, query);
    write(fd, query->name, 32);
    elsewhere = malloc(32);
    pwrite(fd, elsewhere, 32, 0);
    return pthread_join(driver, NULL);
}
