/* A joystick made through uhid is a raw HID device too. */
#include "devices.h"

#include <linux/hidraw.h>
#include <linux/joystick.h>
#include <linux/lirc.h>
#include <linux/uhid.h>

#define AXES 2

static const uint8_t descriptor[] = {
    0x05, 0x01, 0x09, 0x04, 0xa1, 0x01,             /* a joystick */
    0x09, 0x30, 0x09, 0x31, 0x15, 0x81, 0x25, 0x7f, /* with two axes */
    0x75, 0x08, 0x95, 0x02, 0x81, 0x02,             /* of a byte each */
    0x05, 0x09, 0x19, 0x01, 0x29, 0x08, 0x15, 0x00, /* and eight buttons */
    0x25, 0x01, 0x75, 0x01, 0x95, 0x08, 0x81, 0x02, 0xc0,
};

static void answer_requests(int uhid)
{
    for (struct uhid_event event; read(uhid, &event, sizeof event) > 0;) {
        struct uhid_event reply = {0};
        if (event.type == UHID_GET_REPORT) {
            reply.type = UHID_GET_REPORT_REPLY;
            reply.u.get_report_reply.id = event.u.get_report.id;
            reply.u.get_report_reply.size = 4;
        } else if (event.type == UHID_SET_REPORT) {
            reply.type = UHID_SET_REPORT_REPLY;
            reply.u.set_report_reply.id = event.u.set_report.id;
        } else {
            continue;
        }
        NEED(write(uhid, &reply, sizeof reply) > 0);
    }
    _exit(0);
}

static void hidraw(int fd)
{
    GET(fd, HIDIOCGRDESCSIZE, int);
    WITH(fd, HIDIOCGRDESC, struct hidraw_report_descriptor, it->size = 200);
    GET(fd, HIDIOCGRAWINFO, struct hidraw_devinfo);
    ASK(fd, HIDIOCGRAWNAME(64), fresh(64));
    ASK(fd, HIDIOCGRAWPHYS(64), fresh(64));
    ASK(fd, HIDIOCGRAWUNIQ(64), fresh(64));
    uint8_t *report = zeros(16);
    ASK(fd, HIDIOCSINPUT(16), report);
    ASK(fd, HIDIOCSOUTPUT(16), report);
    ASK(fd, HIDIOCSFEATURE(16), report);
    READS(fd, HIDIOCSFEATURE(16), report, report[15]);
    DEFCHECK_MAKE_MEM_UNDEFINED(report + 1, 15);
    ASK(fd, HIDIOCGINPUT(16), report);
    ASK(fd, HIDIOCGOUTPUT(16), report);
    ASK(fd, HIDIOCGFEATURE(16), report);
    READS(fd, HIDIOCGFEATURE(16), report, report[0]);
    if (NEWEST)
        ASK(fd, HIDIOCREVOKE, 0);
}

static void joystick(int fd)
{
    GET(fd, JSIOCGVERSION, int);
    CHECK(*GET(fd, JSIOCGAXES, uint8_t) == AXES);
    GET(fd, JSIOCGBUTTONS, uint8_t);
    ASK(fd, JSIOCGNAME(64), fresh(64));
    struct js_corr *corrections = fresh(AXES * sizeof *corrections);
    ASK(fd, JSIOCGCORR, corrections);
    ASK(fd, JSIOCSCORR, corrections);
    READS(fd, JSIOCSCORR, corrections, corrections[AXES - 1].type);
    void *map = fresh(_IOC_SIZE(JSIOCGBTNMAP));
    ASK(fd, JSIOCGAXMAP, map);
    ASK(fd, JSIOCSAXMAP, map);
    ASK(fd, JSIOCGBTNMAP, map);
    ASK(fd, JSIOCSBTNMAP, map);
}

static void infrared(int fd)
{
    GET(fd, LIRC_GET_FEATURES, int);
    GET(fd, LIRC_GET_SEND_MODE, int);
    GET(fd, LIRC_GET_REC_MODE, int);
    GET(fd, LIRC_GET_REC_RESOLUTION, int);
    GET(fd, LIRC_GET_MIN_TIMEOUT, int);
    GET(fd, LIRC_GET_MAX_TIMEOUT, int);
    GET(fd, LIRC_GET_REC_TIMEOUT, int);
    SET(fd, LIRC_SET_SEND_MODE, int, LIRC_MODE_PULSE);
    SET(fd, LIRC_SET_REC_MODE, int, LIRC_MODE_MODE2);
    SET(fd, LIRC_SET_SEND_CARRIER, int, 38000);
    SET(fd, LIRC_SET_REC_CARRIER_RANGE, int, 30000);
    SET(fd, LIRC_SET_REC_CARRIER, int, 40000);
    SET(fd, LIRC_SET_SEND_DUTY_CYCLE, int, 50);
    SET(fd, LIRC_SET_TRANSMITTER_MASK, int, 1);
    SET(fd, LIRC_SET_REC_TIMEOUT, int, 10000);
    SET(fd, LIRC_SET_REC_TIMEOUT_REPORTS, int, 1);
    SET(fd, LIRC_SET_MEASURE_CARRIER_MODE, int, 0);
    SET(fd, LIRC_SET_WIDEBAND_RECEIVER, int, 0);
}

int main(void)
{
    int uhid = open_device("/dev/uhid");
    struct uhid_event creation = {UHID_CREATE2,
                                  .u.create2 = {"stick", .rd_size = sizeof descriptor, BUS_USB}};
    memcpy(creation.u.create2.rd_data, descriptor, sizeof descriptor);
    NEED(write(uhid, &creation, sizeof creation) > 0);
    pid_t device = fork();
    if (!device)
        answer_requests(uhid);
    joystick(open_device("/dev/input/js0"));
    hidraw(open_device("/dev/hidraw0"));
    kill(device, SIGKILL);
    waitpid(device, NULL, 0);
    if (NEWEST)
        infrared(open_device("/dev/lirc0"));
}
