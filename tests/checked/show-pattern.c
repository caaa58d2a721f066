/* Prints what unset memory holds: in a resolver, on the stack, in small and large blocks, and after
 * a fork. */
#include <defcheck.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* On armhf, resolvers run before the calls that checked code makes can be bound. */
#ifdef __x86_64__
static uint64_t in_resolver;

static void nothing(void)
{
}

/* clang leaves the resolver itself unchecked. */
__attribute__((noinline)) static void copy_unset_variable(void)
{
    volatile uint64_t unset;
    in_resolver = unset; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
}

__attribute__((used)) static void (*resolve(void))(void)
{
    copy_unset_variable();
    return nothing;
}

void resolved(void) __attribute__((ifunc("resolve")));
#endif

static void show(const uint64_t *word)
{
    DEFCHECK_MAKE_MEM_DEFINED(word, sizeof *word);
    printf("%016" PRIx64 "\n", *word);
}

int main(void)
{
    uint64_t local[40], small;
#ifdef __x86_64__
    resolved();
    show(&in_resolver);
#endif
    show(local);
    show(&small);
    show(malloc(8));
    show(malloc(4 << 20));
    fflush(stdout);
    if (fork() == 0)
        show(malloc(8));
    return 0;
}
