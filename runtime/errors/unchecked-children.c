#include "unchecked-children.h"

#include "errors.h"
#include "lifecycle.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* In a page that all forked descendants share. */
static struct dc_unchecked_children *shared;

/* With these the user surely meant the children, so even a quiet run mentions them. */
static bool only_runs_others(char *const *arguments)
{
    static const char *const runners[] = {"sh",   "ash",     "bash", "busybox", "dash",
                                          "ksh",  "mksh",    "zsh",  "make",    "gmake",
                                          "time", "timeout", "xargs"};
    for (size_t i = 0; i < DC_COUNT(runners); i++)
        if (strcmp(program_invocation_short_name, runners[i]) == 0)
            return true;
    /* The kernel puts a script after its interpreter, and after that one's option if it has one. */
    const char *executed = (const char *)getauxval(AT_EXECFN);
    for (size_t i = 1; i <= 2 && executed && arguments[i - 1] && arguments[i]; i++)
        if (strcmp(arguments[i], executed) == 0)
            return true;
    return false;
}

void dc_unchecked_children_start(char *const *arguments)
{
    if (dc_options.trace_children)
        return;
    long page = DC_SYSCALL(DC_SYS_MMAP, NULL, sizeof *shared, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS, -1);
    if (dc_failed(page))
        return;
    shared = memcpy((void *)page, &dc_inherited.children, sizeof *shared);
    shared->are_a_scripts |= only_runs_others(arguments);
}

void dc_count_unchecked_child(const char *path, int change)
{
    if (!shared || atomic_fetch_add(&shared->count, change) != 0)
        return;
    struct dc_text name = DC_TEXT(shared->first_name);
    dc_text_add(&name, *path ? basename(path) : "a program");
}

void dc_unchecked_children_hand_over(struct dc_unchecked_children *children)
{
    if (shared)
        memcpy(children, shared, sizeof *children);
}

void dc_unchecked_children_mention(void)
{
    unsigned count = shared ? atomic_exchange(&shared->count, 0) : 0;
    if (!count)
        return;
    char buffer[160];
    struct dc_text line = DC_TEXT(buffer);
    dc_text_format(&line, "Children ran unchecked: %s", shared->first_name);
    if (count > 1)
        dc_text_format(&line, " and %u more", count - 1);
    dc_text_add(&line, "; --trace-children=yes checks them");
    if (shared->are_a_scripts)
        dc_caution("%s", line.data);
    else
        dc_notice(line.data);
}
