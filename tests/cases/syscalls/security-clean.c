// Keys, Landlock and a performance counter.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/keyctl.h>
#include <linux/landlock.h>
#include <linux/perf_event.h>

int main(void)
{
    long key = syscall(SYS_add_key, text("user"), text("name"), text("secret"), 6,
                       KEY_SPEC_THREAD_KEYRING);
    char *bytes = fresh(256);
    FILLS(bytes, 6, syscall(SYS_keyctl, KEYCTL_READ, key, bytes, 256, unset(0)) == 6);
    FILLS(bytes, 5, syscall(SYS_keyctl, KEYCTL_DESCRIBE, key, bytes, 256) > 5);
    NEED(syscall(SYS_keyctl, KEYCTL_REVOKE, key, unset(0), unset(0), unset(0)) == 0);

    uint64_t handled = LANDLOCK_ACCESS_FS_MAKE_SYM;
    int rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    struct landlock_path_beneath_attr rule = {handled, open("/", O_PATH)};
    NEED(syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0);

    struct perf_event_attr *event = memset(FRESH(struct perf_event_attr), 0, PERF_ATTR_SIZE_VER0);
    event->type = PERF_TYPE_SOFTWARE;
    event->size = PERF_ATTR_SIZE_VER0;
    UNSET(event->bp_type);
    NEED(syscall(SYS_perf_event_open, event, 0, -1, -1, 0) >= 0);
    return 0;
}
