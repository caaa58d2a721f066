#include "unchecked-children.h"

#include "errors.h"
#include "ledger.h"
#include "lifecycle.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <string.h>
#include <sys/auxv.h>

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
    if (only_runs_others(arguments))
        dc_ledger->unchecked_children.are_a_scripts = true;
}

void dc_count_unchecked_child(const char *path, int change)
{
    if (atomic_fetch_add(&dc_ledger->unchecked_children.count, change) != 0)
        return;
    struct dc_text name = DC_TEXT(dc_ledger->unchecked_children.first_name);
    dc_text_add(&name, *path ? basename(path) : "a program");
}

void dc_unchecked_children_mention(void)
{
    unsigned count = atomic_exchange(&dc_ledger->unchecked_children.count, 0);
    if (!count)
        return;
    char buffer[160];
    struct dc_text line = DC_TEXT(buffer);
    dc_text_format(&line, "Children ran unchecked: %.*s",
                   DC_LEDGER_TEXT(dc_ledger->unchecked_children.first_name));
    if (count > 1)
        dc_text_format(&line, " and %u more", count - 1);
    dc_text_add(&line, "; --trace-children=yes checks them");
    if (dc_ledger->unchecked_children.are_a_scripts)
        dc_caution("%s", line.data);
    else
        dc_notice(line.data);
}
