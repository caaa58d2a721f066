#include "simulator.h"

#include <errno.h>
#include <linux/input.h>
#include <linux/perf_event.h>
#include <linux/rtc.h>
#include <linux/seccomp.h>

static long keycode_of_index(void *argument)
{
    struct input_keymap_entry *entry = argument;
    REPLY(entry->len, 4);
    REPLY(entry->keycode, KEY_A);
    REPLY(BYTES(entry->scancode, 4), 30);
    return 0;
}

static long all_keys(void *argument)
{
    REPLY(BYTES(argument, KEY_CNT / 8), 0);
    return KEY_CNT / 8;
}

static void sizes_in_numbers(int fd)
{
    char keys[KEY_MAX];
    SYSCALL(SYS_ioctl, fd, EVIOCGBIT(EV_KEY, KEY_MAX), keys, all_keys);
    NEEDS(keys[KEY_CNT / 8 - 1], "ioctl(EVIOCGBIT)");
    SPARES(keys[KEY_CNT / 8]);

    /* The struct once had no resolution. */
    struct input_absinfo axis = {0};
    SYSCALL(SYS_ioctl, fd, _IOW('E', _IOC_NR(EVIOCSABS(ABS_Y)), int[5]), &axis, NULL);
    READS(axis.flat, "ioctl(EVIOCSABS).flat");
    IGNORES(axis.resolution);
}

static void input_device(void)
{
    int fd = simulate_device(&(struct device){.class = "input", .major = 13, .minor = 64});
    sizes_in_numbers(fd);

    struct input_keymap_entry entry = {.flags = INPUT_KEYMAP_BY_INDEX};
    IOCTL(fd, EVIOCGKEYCODE_V2, &entry, keycode_of_index);
    READS(entry.index, ".index");
    IGNORES(entry.len);
    LEAVES(entry.scancode[4]);

    int16_t wave[4] = {0};
    struct ff_effect effect = {.type = FF_PERIODIC};
    effect.u.periodic =
        (struct ff_periodic_effect){FF_CUSTOM, .custom_len = 3, .custom_data = wave};
    IOCTL(fd, EVIOCSFF, &effect, NULL);
    READS(wave[2], ".u.periodic.custom_data");
    IGNORES(wave[3]);
    effect.u.periodic.waveform = FF_SINE;
    IGNORES(effect.u.periodic.custom_data);

    int32_t slots[4] = {ABS_MT_POSITION_X};
    SYSCALL(SYS_ioctl, fd, EVIOCGMTSLOTS(3 * sizeof *slots), slots, NULL);
    READS(slots[0], "ioctl(EVIOCGMTSLOTS).code");
    WRITES(slots[2]);
    LEAVES(slots[3]);
}

static long too_many_programs(void *argument)
{
    struct perf_event_query_bpf *query = argument;
    REPLY(query->prog_cnt, 5);
    REPLY(query->ids[0], 17);
    return -ENOSPC;
}

static void perf_event(void)
{
    int fd = simulate_device(&(struct device){.path = "anon_inode:[perf_event]"});
    uint32_t query[4] = {1};
    IOCTL(fd, PERF_EVENT_IOC_QUERY_BPF, query, too_many_programs);
    LEAVES(query[3]);
}

static void seccomp_listener(void)
{
    int fd = simulate_device(&(struct device){.path = "anon_inode:seccomp notify"});
    struct seccomp_notif notice = {0};
    IOCTL(fd, SECCOMP_IOCTL_NOTIF_RECV, &notice, NULL);
    READS(notice.data.arch, ".data.arch");

    struct seccomp_notif_resp response = {0};
    IOCTL(fd, SECCOMP_IOCTL_NOTIF_SEND, &response, NULL);
    READS(response.val, ".val");
    response.error = -EPERM;
    IGNORES(response.val);
}

static void clock_alarm(void)
{
    int fd = simulate_device(&(struct device){.class = "rtc", .major = 252});
    struct rtc_wkalrm alarm = {0};
    IOCTL(fd, RTC_WKALM_SET, &alarm, NULL);
    READS(alarm.time.tm_year, ".time.tm_year");
    IGNORES(alarm.time.tm_wday);
}

void run_scenarios(void)
{
    input_device();
    perf_event();
    seccomp_listener();
    clock_alarm();
}
