/* Answers the host's question of what a descriptor is. The linker's --wrap sends it here. */
#include "simulator.h"
#include "wrappers/engine/fd-identity.h"

#include <err.h>
#include <stdio.h>

#define FIRST_FD 500
#define MAX_DEVICES 64

static struct dc_fd_identity identities[MAX_DEVICES];
static int device_count;

struct dc_fd_identity *identify_real_fd(int fd) __asm__("__real_dc_identify_fd");
struct dc_fd_identity *identify_fd(int fd) __asm__("__wrap_dc_identify_fd");

struct dc_fd_identity *identify_fd(int fd)
{
    bool is_simulated = fd >= FIRST_FD && fd < FIRST_FD + device_count;
    return is_simulated ? &identities[fd - FIRST_FD] : identify_real_fd(fd);
}

static void set_text(char *text, size_t capacity, const char *value)
{
    snprintf(text, capacity, "%s", value ? value : "");
}

int simulate_device(const struct device *device)
{
    if (device_count == MAX_DEVICES)
        errx(2, "more than %d simulated devices", MAX_DEVICES);
    struct dc_fd_identity *identity = &identities[device_count];
    identity->kind = device->major ? DC_FD_DEVICE : DC_FD_ANONYMOUS;
    for (size_t i = 0; i < DC_COUNT(identity->numbers); i++)
        identity->numbers[i] = -1;
    if (device->major) {
        identity->numbers[DEFCHECK_FD_MAJOR] = device->major;
        identity->numbers[DEFCHECK_FD_MINOR] = device->minor;
    }
    set_text(identity->class, sizeof identity->class, device->class);
    set_text(identity->driver, sizeof identity->driver, device->driver);
    set_text(identity->path, sizeof identity->path, device->path);
    return FIRST_FD + device_count++;
}
