#include "../requests.h"

#include <linux/uinput.h>
#include <pthread.h>

static int maker;
static int device;

static void make_device(void)
{
    maker = open_device("/dev/uinput");
    GIVES(maker, UI_GET_VERSION, int);
    ASK(maker, UI_SET_EVBIT, EV_KEY);
    ASK(maker, UI_SET_EVBIT, EV_ABS);
    ASK(maker, UI_SET_EVBIT, EV_REP);
    ASK(maker, UI_SET_EVBIT, EV_FF);
    ASK(maker, UI_SET_KEYBIT, BTN_TRIGGER);
    ASK(maker, UI_SET_FFBIT, FF_RUMBLE);
    ASK(maker, UI_SET_PHYS, strcpy(fresh(64), "test/input0"));

    struct uinput_abs_setup *axis = NEW(struct uinput_abs_setup);
    axis->code = ABS_X;
    axis->absinfo = (struct input_absinfo){.maximum = 100};
    ASK(maker, UI_ABS_SETUP, axis);

    struct uinput_setup *setup = NEW(struct uinput_setup);
    setup->id = (struct input_id){.bustype = BUS_VIRTUAL};
    setup->ff_effects_max = 4;
    strcpy(setup->name, "pad");
    ASK(maker, UI_DEV_SETUP, setup);
    ASK(maker, UI_DEV_CREATE, 0);
}

static void open_made_device(void)
{
    char *name = fresh(32);
    FILLS(maker, UI_GET_SYSNAME(32), name, BYTES(name, sizeof "input0"));
    for (int number = 0; number < 32; number++) {
        char path[80];
        snprintf(path, sizeof path, "/sys/class/input/%s/event%d", name, number);
        if (access(path, F_OK) == 0) {
            snprintf(path, sizeof path, "/dev/input/event%d", number);
            device = open_device(path);
        }
    }
    NEED(device);
}

static void queries(void)
{
    GIVES(device, EVIOCGVERSION, int);
    GIVES(device, EVIOCGID, struct input_id);
    GIVES(device, EVIOCGREP, int[2]);
    GIVES(device, EVIOCGEFFECTS, int);
    GIVES(device, EVIOCGABS(ABS_X), struct input_absinfo);
    GIVES(device, EVIOCGNAME(sizeof "pad"), char[sizeof "pad"]);
    GIVES(device, EVIOCGPROP(4), char[4]);
    GIVES(device, EVIOCGKEY(KEY_CNT / 8), char[KEY_CNT / 8]);
    GIVES(device, EVIOCGBIT(EV_KEY, KEY_MAX), char[KEY_CNT / 8]);
    ASK(device, EVIOCGRAB, 1);
    ASK(device, EVIOCGRAB, 0);

    struct input_mask mask = {EV_KEY, KEY_CNT / 8, (uintptr_t)fresh(KEY_CNT / 8)};
    FILLS(device, EVIOCGMASK, &mask, BYTES((uintptr_t)mask.codes_ptr, KEY_CNT / 8));
    ASK(device, EVIOCSMASK, &mask);
}

static struct input_event *event_without_time(int type, int code, int value)
{
    struct input_event *event = NEW(struct input_event);
    event->type = type;
    event->code = code;
    event->value = value;
    return event;
}

static void send_event(int fd, const struct input_event *event)
{
    NEED(write(fd, event, sizeof *event) == sizeof *event);
}

static struct input_event *receive_event(int fd)
{
    struct input_event *event = NEW(struct input_event);
    NEED(read(fd, event, sizeof *event) == sizeof *event);
    return event;
}

static void *accept_and_erase_effect(void *unused)
{
    struct uinput_ff_upload *upload = NEW(struct uinput_ff_upload);
    upload->request_id = receive_event(maker)->value;
    FILLS(maker, UI_BEGIN_FF_UPLOAD, upload, upload->effect);
    ASK(maker, UI_END_FF_UPLOAD, upload);

    struct input_event *event = receive_event(maker);
    while (event->type != EV_UINPUT)
        event = receive_event(maker);
    struct uinput_ff_erase *erase = NEW(struct uinput_ff_erase);
    erase->request_id = event->value;
    FILLS(maker, UI_BEGIN_FF_ERASE, erase, erase->effect_id);
    ASK(maker, UI_END_FF_ERASE, erase);
    return unused;
}

static struct ff_effect *rumble(void)
{
    struct ff_effect *effect = NEW(struct ff_effect);
    effect->type = FF_RUMBLE;
    effect->id = -1;
    effect->trigger = (struct ff_trigger){0};
    effect->replay = (struct ff_replay){.length = 10};
    effect->u.rumble = (struct ff_rumble_effect){1, 1};

    pthread_t thread;
    NEED(pthread_create(&thread, NULL, accept_and_erase_effect, NULL) == 0);
    ASK(device, EVIOCSFF, effect);
    ASK(device, EVIOCRMFF, effect->id);
    NEED(pthread_join(thread, NULL) == 0);
    return effect;
}

static void faults(struct ff_effect *erased)
{
    // reports: ioctl(EVIOCSFF).u.rumble.weak_magnitude
    UNSET(erased->u.rumble.weak_magnitude);
    NEED(ioctl(device, EVIOCSFF, erased) == -1);

    // reports: write(buf)[0].value
    struct input_event *event = event_without_time(EV_SYN, SYN_REPORT, 0);
    UNSET(event->value);
    send_event(maker, event);

    // reports: ioctl(UI_DEV_SETUP).id.version
    struct uinput_setup setup = {.name = "pad"};
    int another = open_device("/dev/uinput");
    UNSET(setup.id.version);
    ASK(another, UI_DEV_SETUP, &setup);
}

int main(void)
{
    make_device();
    open_made_device();
    queries();
    send_event(maker, event_without_time(EV_ABS, ABS_X, 7));
    send_event(maker, event_without_time(EV_SYN, SYN_REPORT, 0));
    NEED(receive_event(device)->value == 7);
    faults(rumble());
    ASK(maker, UI_DEV_DESTROY, 0);
    return 0;
}
