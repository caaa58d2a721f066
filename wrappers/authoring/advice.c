/* What the warning about an unhandled ioctl says after its first line. */
#include "authoring.h"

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

static bool add_names(struct dc_text *text, uint32_t request)
{
    char buffer[16];
    struct dc_text key = DC_TEXT(buffer);
    dc_text_format(&key, "\n%x ", request);
    const char *names = strstr(dc_request_names, key.data);
    if (!names) {
        dc_text_add(text, "; the kernel's headers have no name for it");
        return false;
    }
    names += key.length;
    dc_text_format(text, "; the kernel's headers call it %.*s",
                   (int)dc_min(strcspn(names, "\n"), MAX_NAMES_LENGTH), names);
    return true;
}

void dc_advise_on_request(const struct dc_call *call, struct dc_text *warning)
{
    uint32_t request = (uint32_t)call->shared.arguments[1];
    decode(warning, request);
    bool has_names = add_names(warning, request);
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
