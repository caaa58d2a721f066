/* What the warning about an unhandled ioctl says after its first line. */
#include "authoring.h"

#include "runtime/options/options.h"
#include "wrappers/engine/routes.h"

#include <linux/ioctl.h>
#include <string.h>

#define MAX_NAMES_LENGTH 400

static void decode(struct dc_text *text, uint32_t request)
{
    static const char *const macros[] = {"_IO", "_IOW", "_IOR", "_IOWR"};
    unsigned type = _IOC_TYPE(request);
    dc_text_format(text, "\n The number is %s(", macros[_IOC_DIR(request)]);
    dc_text_format(text, type > ' ' && type <= '~' ? "'%c'" : "0x%x", type);
    dc_text_format(text, ", 0x%x", _IOC_NR(request));
    if (_IOC_SIZE(request))
        dc_text_format(text, ", %u bytes", _IOC_SIZE(request));
    dc_text_add(text, ")");
}

static const char *names_of(uint32_t number, const char *mark)
{
    char buffer[16];
    struct dc_text key = DC_TEXT(buffer);
    dc_text_format(&key, "\n%x%s ", number, mark);
    const char *row = strstr(dc_request_names, key.data);
    return row ? row + key.length : NULL;
}

static bool add_names(struct dc_text *text, uint32_t request)
{
    const char *names = names_of(request, "");
    names = names ? names : names_of(request & ~IOCSIZE_MASK, "*");
    if (!names) {
        dc_text_add(text, "; the kernel's headers have no name for it");
        return false;
    }
    dc_text_format(text, "; the kernel's headers call it %.*s",
                   (int)dc_min(strcspn(names, "\n"), MAX_NAMES_LENGTH), names);
    return true;
}

static void add_answer(struct dc_text *text, const char *test, const char *answer)
{
    if (*answer)
        dc_text_format(text, "\n   %s(\"%s\")", test, answer);
}

/* False if no module that the user loaded has this number. */
static bool add_mismatch(struct dc_text *text, const struct dc_call *call)
{
    size_t module = 0;
    if (!dc_find_module_for_other_fd(call, &module))
        return false;
    int fd = (int)call->shared.arguments[0];
    const struct dc_fd_identity *identity = dc_fd_identity(fd);
    char path[128];
    dc_read_fd_path(fd, path, sizeof path);
    for (char *letter = path; *letter; letter++)
        *letter = (unsigned char)*letter < ' ' ? '?' : *letter;
    dc_text_format(text,
                   "\n %s describes it, but its device test did not match, so the argument is not "
                   "checked.\n This descriptor would pass:",
                   dc_options.specs.items[module]);
    add_answer(text, "path", path);
    add_answer(text, "class", identity->class);
    add_answer(text, "driver", identity->driver);
    return true;
}

void dc_advise_on_request(const struct dc_call *call, struct dc_text *warning)
{
    uint32_t request = (uint32_t)call->shared.arguments[1];
    decode(warning, request);
    bool has_names = add_names(warning, request);
    if (add_mismatch(warning, call))
        return;
    dc_text_add(warning, "\n Its argument is not checked. To describe it, run:");
    if (has_names)
        dc_text_format(warning, "\n   defcheck-spec explain 0x%x" DC_TARGET_OPTION, request);
    dc_text_format(warning,
                   "\n   defcheck-spec draft 0x%x" DC_TARGET_OPTION " --header DRIVER.h -o my.spec"
                   "\n With no header, rerun with --record-ioctls=ioctls.txt, and then:"
                   "\n   defcheck-spec draft 0x%x" DC_TARGET_OPTION
                   " --record ioctls.txt -o my.spec",
                   request, request);
}
