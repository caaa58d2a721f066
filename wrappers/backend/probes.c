/* Tells a program that asks the kernel whether it can use an address from one that is mistaken. */
#include "backend.h"

#include "runtime/options/options.h"
#include "runtime/process/maps.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/origin.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* The most that a test of an address copies, unless the program itself protected the page. */
#define LONGEST_SAMPLE 16

/* The file type of the call's descriptor. */
static unsigned type_of_file(const struct dc_syscall *syscall)
{
    struct stat64 status;
    if (dc_failed(DC_SYSCALL(DC_SYS_FSTAT, syscall->registers[0], &status)))
        return 0;
    return status.st_mode & S_IFMT;
}

static bool moves_a_buffer(long number)
{
    return number == SYS_read || number == SYS_write || number == SYS_pread64 ||
           number == SYS_pwrite64 || number == SYS_sendto || number == SYS_recvfrom;
}

static bool takes_a_vector(long number)
{
    return number == SYS_readv || number == SYS_writev || number == SYS_preadv ||
           number == SYS_pwritev || number == SYS_preadv2 || number == SYS_pwritev2 ||
           number == SYS_vmsplice || number == SYS_sendmsg || number == SYS_recvmsg ||
           number == SYS_sendmmsg || number == SYS_recvmmsg;
}

struct search {
    uintptr_t address;
    bool is_found;
};

static void look_in(const struct dc_mapping *mapping, void *context)
{
    struct search *search = context;
    search->is_found |= mapping->start <= search->address && search->address < mapping->end;
}

/* To msync, all of qemu-user's address space is mapped. */
static bool is_listed_as_mapped(uintptr_t address)
{
    struct search search = {.address = address};
    return !DC_MAY_BE_EMULATED || !dc_for_each_mapping(look_in, &search) || search.is_found;
}

static bool is_mapped(uintptr_t address)
{
    return DC_SYSCALL(SYS_msync, dc_round_down(address, DC_PAGE_SIZE), 1, MS_ASYNC) != -ENOMEM &&
           !dc_overlaps_shadow(address, 1) && is_listed_as_mapped(address);
}

static bool is_freed_or_overrun(uintptr_t address)
{
    struct dc_container container = dc_describe_address(address);
    return container.kind == DC_CONTAINER_FREED_BLOCK ||
           (container.kind == DC_CONTAINER_HEAP_BLOCK &&
            address - container.start >= container.size);
}

/* libunwind, and each copy of it, writes a page's first byte to a pipe and throws it away. */
static bool is_unwinders_probe(const struct dc_syscall *syscall, uintptr_t address)
{
    return dc_options.default_suppressions && syscall->number == SYS_write &&
           syscall->registers[2] == 1 && address % DC_PAGE_SIZE == 0 &&
           type_of_file(syscall) == S_IFIFO;
}

bool dc_backend_is_probe(const struct dc_syscall *syscall, uintptr_t address, bool is_argument)
{
    if (address < DC_PAGE_SIZE || is_unwinders_probe(syscall, address))
        return true;
    /* The kernel refuses these at their first byte, so it can have made no use of them. */
    if (!is_argument || takes_a_vector(syscall->number) || dc_is_readable(address, 1) ||
        is_freed_or_overrun(address))
        return false;
    bool is_all_ones = address == UINTPTR_MAX;
    if (!moves_a_buffer(syscall->number))
        return is_all_ones || is_mapped(address);
    unsigned type = type_of_file(syscall);
    bool is_sample = (unsigned long)syscall->registers[2] <= LONGEST_SAMPLE;
    if (is_sample && syscall->number == SYS_write && type == S_IFIFO)
        return true;
    /* What goes to a file or comes from one is meant as data. */
    return type != S_IFREG && (is_all_ones ? is_sample : is_mapped(address));
}
