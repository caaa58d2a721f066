// An error is reported from a coroutine whose stack has no room for the report.
// expect: found during client check request
// expect: ERROR SUMMARY: 1 errors
// stock: yes
// libs: -Wl,-z,now
#include "process.h"

#include <defcheck.h>
#include <ucontext.h>

static char *volatile block;

static void check_block(void)
{
    DEFCHECK_CHECK_MEM_IS_DEFINED(block, 8);
}

int main(void)
{
    static ucontext_t home, away;
    block = fresh(8);
    char *pages = mmap(NULL, 65536 + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages, 65536, PROT_NONE) == 0 && getcontext(&away) == 0);
    away.uc_stack = (stack_t){.ss_sp = pages + 65536, .ss_size = 2048};
    away.uc_link = &home;
    makecontext(&away, check_block, 0);
    return swapcontext(&home, &away);
}
