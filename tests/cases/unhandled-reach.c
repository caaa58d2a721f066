// A call with no spec succeeds. What it could reach gives no error, even if no byte has changed.
// expect: Syscall param pwrite64(buf)
// expect: ERROR SUMMARY: 1 errors
// stock: yes
// needs: kernel
#include "case.h"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>

#define NO_SUCH_SYSCALL 990
#define REQUEST 0xee01
#define NO_SUCH_OPTION 0x7fffee01

static int file;

/* Makes the three calls above succeed, and do nothing. */
static void let_calls_succeed(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NO_SUCH_SYSCALL, 5, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NO_SUCH_OPTION, 3, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, REQUEST, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    NEED(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    NEED(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

static void consume(const void *bytes, size_t size)
{
    use(bytes, size < 64 ? size : 64);
    NEED(write(file, bytes, size) == (ssize_t)size);
}

static void *pointer_to(void *target)
{
    void **pointer = fresh(sizeof *pointer);
    *pointer = target;
    return pointer;
}

__attribute__((noinline)) static void reply_on_stack(void)
{
    char reply[34];
    struct {
        char direction;
        void *reply;
    } request = {1, reply};
    NEED(ioctl(file, REQUEST, &request) == 0);
    consume(reply, sizeof reply);
}

__attribute__((noinline)) static void replies_in_an_array(void)
{
    void **messages = fresh(300 * sizeof *messages);
    for (size_t i = 0; i < 300; i++)
        messages[i] = fresh(8);
    NEED(ioctl(file, REQUEST, pointer_to(messages)) == 0);
    consume(messages[299], 8);
}

__attribute__((noinline)) static void packed_pointer(void)
{
    struct __attribute__((packed)) {
        char kind;
        void *reply;
    } *request = fresh(sizeof *request);
    request->reply = fresh(1 << 20);
    NEED(ioctl(file, REQUEST, request) == 0);
    consume(request->reply, 1 << 20);
}

int main(void)
{
    file = scratch();
    let_calls_succeed();
    reply_on_stack();
    replies_in_an_array();
    packed_pointer();

    char *deep = fresh(8), *of_syscall = fresh(8), *of_option = fresh(8), *unrelated = fresh(8);
    NEED(ioctl(file, REQUEST, pointer_to(pointer_to(pointer_to(deep)))) == 0);
    NEED(syscall(NO_SUCH_SYSCALL, 0, 0, 0, pointer_to(of_syscall), 0, 0) == 0);
    NEED(syscall(SYS_prctl, NO_SUCH_OPTION, of_option, 0, 0, 0, 0) == 0);
    consume(deep, 8);
    consume(of_syscall, 8);
    consume(of_option, 8);
    NEED(pwrite(file, unrelated, 8, 0) == 8);
    return 0;
}
