#include "reporter-rights.h"

#include "reporter-link.h"
#include "session.h"

#include "runtime/modules/modules.h"
#include "runtime/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/prctl.h>

#define CAPABILITY_BITS 64

static struct dc_message request;

/* What a filter keeps us from reading is left as the reporter has it. */
static void read_rights(struct dc_rights *rights)
{
    memset(rights, UINT8_MAX, sizeof *rights);
    uint32_t *users = rights->users, *groups = rights->groups;
    DC_SYSCALL(DC_SYS_WITH_IDS(getresuid), &users[0], &users[1], &users[2]);
    DC_SYSCALL(DC_SYS_WITH_IDS(getresgid), &groups[0], &groups[1], &groups[2]);
    long count = DC_SYSCALL(DC_SYS_WITH_IDS(getgroups), DC_MAX_GROUPS, rights->more_groups);
    rights->more_group_count = dc_failed(count) ? 0 : (uint64_t)count;

    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct halves[2] = {0};
    if (DC_SYSCALL(SYS_capget, &header, halves) == 0) {
        rights->effective = (uint64_t)halves[1].effective << 32 | halves[0].effective;
        rights->permitted = (uint64_t)halves[1].permitted << 32 | halves[0].permitted;
    }
    long is_in_set = 1;
    for (unsigned bit = 0; bit < CAPABILITY_BITS && !dc_failed(is_in_set); bit++)
        if ((is_in_set = DC_SYSCALL(SYS_prctl, PR_CAPBSET_READ, bit)) == 0)
            rights->bounding &= ~((uint64_t)1 << bit);
}

static uint64_t hash_of(const struct dc_rights *rights, long root)
{
    uint64_t hash = dc_file_identity((int)root);
    for (size_t i = 0; i < sizeof *rights; i++)
        hash = 31 * hash + ((const uint8_t *)rights)[i];
    return hash;
}

/* The reporter opens these while it still can. */
static void add_files_to_hold(void)
{
    static char buffer[PATH_MAX];
    const char *patterns[] = {dc_options.log_file,           dc_options.xml_file,
                              dc_options.save_baseline,      dc_options.massif_out_file,
                              dc_options.callgrind_out_file, dc_options.record_ioctls,
                              dc_options.confirmed_specs,    dc_new_results_pattern()};
    for (size_t i = 0; i < DC_COUNT(patterns); i++) {
        char ignored[1];
        struct dc_text path = DC_TEXT(buffer), error = DC_TEXT(ignored);
        if (patterns[i] && dc_options_output_path(&path, patterns[i], &error))
            dc_message_add_string(&request, DC_FIELD_OUTPUT_PATH, path.data);
    }
    for (const struct dc_module *module = dc_newest_module(); module; module = module->older)
        if (module->path)
            dc_message_add_string(&request, DC_FIELD_MODULE, module->path);
}

static void share(bool is_first_time)
{
    static struct dc_rights rights;
    read_rights(&rights);
    long root = DC_SYSCALL(SYS_openat, AT_FDCWD, "/", O_PATH | O_CLOEXEC);
    uint64_t hash = hash_of(&rights, root);
    if (is_first_time || hash != dc_reporter_state.rights) {
        dc_reporter_connect();
        dc_message_clear(&request);
        dc_message_add_bytes(&request, DC_REQUEST_RIGHTS, &rights, sizeof rights);
        if (!is_first_time) {
            add_files_to_hold();
            request.attached_fd = dc_failed(root) ? -1 : (int)root;
        }
        struct dc_field has_same_root;
        if (dc_reporter_ask(&request) && dc_message_next(&request, &has_same_root))
            dc_reporter_state.has_other_root = !has_same_root.number;
        dc_reporter_state.rights = hash;
        dc_reporter_state.has_lost_rights = !is_first_time;
    }
    DC_SYSCALL(SYS_close, root);
}

void dc_reporter_share_rights(void)
{
    if (dc_reporter_exists() && dc_session_is_ours())
        share(false);
}

void dc_reporter_give_first_rights(void)
{
    share(true);
}

bool dc_reporter_open_output(const char *path, long *fd)
{
    if (!dc_reporter_state.has_lost_rights || !dc_session_is_ours())
        return false;
    dc_reporter_connect();
    dc_message_clear(&request);
    dc_message_add_string(&request, DC_REQUEST_OPEN, path);
    struct dc_field error;
    if (!dc_reporter_ask(&request) || !dc_message_next(&request, &error))
        return false;
    *fd = request.attached_fd >= 0 ? request.attached_fd
                                   : -(error.number ? (long)error.number : EMFILE);
    return true;
}
