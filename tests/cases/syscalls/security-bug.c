// An unset payload, rule and counter.
// expect: Syscall param add_key(payload) points to uninitialised
// expect: Syscall param keyctl(KEYCTL_SET_TIMEOUT).arg3 contains uninitialised
// expect: Syscall param landlock_add_rule(LANDLOCK_RULE_PATH_BENEATH).rule_attr.parent_fd points to uninitialised
// expect: Syscall param perf_event_open(attr).read_format points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/keyctl.h>
#include <linux/landlock.h>
#include <linux/perf_event.h>

int main(void)
{
    long key = syscall(SYS_add_key, "user", "name", fresh(8), 8, KEY_SPEC_THREAD_KEYRING);
    syscall(SYS_keyctl, KEYCTL_SET_TIMEOUT, key, unset(1));
    struct landlock_path_beneath_attr *rule = FRESH(struct landlock_path_beneath_attr);
    rule->allowed_access = 0;
    syscall(SYS_landlock_add_rule, -1, LANDLOCK_RULE_PATH_BENEATH, rule, 0);
    struct perf_event_attr event = {.type = PERF_TYPE_SOFTWARE, .size = sizeof event};
    UNSET(event.read_format);
    syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
    return 0;
}
