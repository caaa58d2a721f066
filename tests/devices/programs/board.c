#include "devices.h"

#include <linux/cec.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/pps.h>
#include <linux/ptp_clock.h>
#include <linux/tty.h>
#include <linux/watchdog.h>

static void gpio(int chip)
{
    GET(chip, GPIO_GET_CHIPINFO_IOCTL, struct gpiochip_info);
    WITH(chip, GPIO_V2_GET_LINEINFO_IOCTL, struct gpio_v2_line_info, it->offset = 0,
         CLEAR(it->padding));
    WITH(chip, GPIO_V2_GET_LINEINFO_WATCH_IOCTL, struct gpio_v2_line_info, it->offset = 0,
         CLEAR(it->padding));
    SET(chip, GPIO_GET_LINEINFO_UNWATCH_IOCTL, int, 0);
    struct gpio_v2_line_request *request =
        WITH(chip, GPIO_V2_GET_LINE_IOCTL, struct gpio_v2_line_request, it->num_lines = 1,
             it->offsets[0] = it->event_buffer_size = 0, strcpy(it->consumer, "test"),
             CLEAR(it->padding), CLEAR(it->config), it->config.flags = GPIO_V2_LINE_FLAG_OUTPUT);
    int lines = request->fd;
    ASK(lines, GPIO_V2_LINE_SET_CONFIG_IOCTL, &request->config);
    READS(lines, GPIO_V2_LINE_SET_CONFIG_IOCTL, &request->config, request->config.padding);
    struct gpio_v2_line_values *values =
        WITH(lines, GPIO_V2_LINE_GET_VALUES_IOCTL, struct gpio_v2_line_values, it->mask = 1);
    ASK(lines, GPIO_V2_LINE_SET_VALUES_IOCTL, values);
    READS(lines, GPIO_V2_LINE_SET_VALUES_IOCTL, values, values->bits);
    close(lines);
}

static void older_gpio(int chip)
{
    WITH(chip, GPIO_GET_LINEINFO_IOCTL, struct gpioline_info, it->line_offset = 0);
    WITH(chip, GPIO_GET_LINEINFO_WATCH_IOCTL, struct gpioline_info, it->line_offset = 0);
    int handle = WITH(chip, GPIO_GET_LINEHANDLE_IOCTL, struct gpiohandle_request, it->lines = 1,
                      it->lineoffsets[0] = 0, it->flags = GPIOHANDLE_REQUEST_INPUT,
                      it->consumer_label[0] = '\0')
                     ->fd;
    GET(handle, GPIOHANDLE_GET_LINE_VALUES_IOCTL, struct gpiohandle_data);
    WITH(handle, GPIOHANDLE_SET_CONFIG_IOCTL, struct gpiohandle_config,
         it->flags = GPIOHANDLE_REQUEST_OUTPUT, it->default_values[0] = 0);
    WITH(handle, GPIOHANDLE_SET_LINE_VALUES_IOCTL, struct gpiohandle_data, it->values[0] = 1);
    close(handle);
    close(WITH(chip, GPIO_GET_LINEEVENT_IOCTL, struct gpioevent_request, it->lineoffset = 1,
               it->handleflags = GPIOHANDLE_REQUEST_INPUT,
               it->eventflags = GPIOEVENT_REQUEST_RISING_EDGE, it->consumer_label[0] = '\0')
              ->fd);
}

static struct i2c_smbus_ioctl_data *smbus(int fd, int direction, int size, void *data)
{
    return WITH(fd, I2C_SMBUS, struct i2c_smbus_ioctl_data, it->read_write = direction,
                it->command = 1, it->size = size, it->data = data);
}

static void i2c(int fd)
{
    GET(fd, I2C_FUNCS, long);
    ASK(fd, I2C_TENBIT, 0);
    ASK(fd, I2C_PEC, 0);
    ASK(fd, I2C_RETRIES, 1);
    ASK(fd, I2C_TIMEOUT, 10);
    ASK(fd, I2C_SLAVE, 0x50);
    ASK(fd, I2C_SLAVE_FORCE, 0x50);
    smbus(fd, I2C_SMBUS_WRITE, I2C_SMBUS_QUICK, NULL);
    smbus(fd, I2C_SMBUS_READ, I2C_SMBUS_BYTE_DATA, fresh(1));
    smbus(fd, I2C_SMBUS_READ, I2C_SMBUS_WORD_DATA, fresh(2));
    smbus(fd, I2C_SMBUS_READ, I2C_SMBUS_I2C_BLOCK_BROKEN, NEW(union i2c_smbus_data));
    union i2c_smbus_data *data = NEW(union i2c_smbus_data);
    data->block[0] = 8;
    smbus(fd, I2C_SMBUS_READ, I2C_SMBUS_I2C_BLOCK_DATA, data);
    struct i2c_smbus_ioctl_data *writing =
        smbus(fd, I2C_SMBUS_WRITE, I2C_SMBUS_I2C_BLOCK_DATA, data);
    READS(fd, I2C_SMBUS, writing, data->block[8]);
}

static void watchdog(int fd)
{
    GET(fd, WDIOC_GETSUPPORT, struct watchdog_info);
    SET(fd, WDIOC_SETTIMEOUT, int, 600);
    GET(fd, WDIOC_GETTIMEOUT, int);
    GET(fd, WDIOC_GETSTATUS, int);
    GET(fd, WDIOC_GETBOOTSTATUS, int);
    GET(fd, WDIOC_GETPRETIMEOUT, int);
    ASK(fd, WDIOC_KEEPALIVE, 0);
    SET(fd, WDIOC_SETOPTIONS, int, WDIOS_DISABLECARD);
}

static void ptp(int fd)
{
    GET(fd, PTP_CLOCK_GETCAPS, struct ptp_clock_caps);
    GET(fd, PTP_CLOCK_GETCAPS2, struct ptp_clock_caps);
    WITH(fd, PTP_SYS_OFFSET, struct ptp_sys_offset, it->n_samples = 2);
    WITH(fd, PTP_SYS_OFFSET2, struct ptp_sys_offset, it->n_samples = PTP_MAX_SAMPLES);
    struct ptp_sys_offset_extended *offset =
        WITH(fd, PTP_SYS_OFFSET_EXTENDED, struct ptp_sys_offset_extended, it->n_samples = 2,
             it->clockid = CLOCK_REALTIME, CLEAR(it->rsv));
    ASK(fd, PTP_SYS_OFFSET_EXTENDED2, offset);
    READS(fd, PTP_SYS_OFFSET_EXTENDED2, offset, offset->rsv[1]);
    ASK(fd, PTP_MASK_CLEAR_ALL, 0);
    SET(fd, PTP_MASK_EN_SINGLE, int, 0);
}

static void pulse_per_second(void)
{
    int terminal = open_device("/dev/ptmx");
    NEED(unlockpt(terminal) == 0);
    SET(open_device(ptsname(terminal)), TIOCSETD, int, N_PPS);
    int fd = open_device("/dev/pps0");
    GET(fd, PPS_GETCAP, int);
    GET(fd, PPS_GETPARAMS, struct pps_kparams);
    WITH(fd, PPS_SETPARAMS, struct pps_kparams, it->mode = PPS_CAPTUREASSERT);
    WITH(fd, PPS_FETCH, struct pps_fdata, CLEAR(it->timeout));
}

static void cec(int fd)
{
    GET(fd, CEC_ADAP_G_CAPS, struct cec_caps);
    GET(fd, CEC_ADAP_G_PHYS_ADDR, uint16_t);
    GET(fd, CEC_DQEVENT, struct cec_event);
    GET(fd, CEC_G_MODE, int);
    SET(fd, CEC_S_MODE, int, CEC_MODE_INITIATOR);
    WITH(fd, CEC_ADAP_S_LOG_ADDRS, struct cec_log_addrs, it->num_log_addrs = 1, it->flags = 0,
         it->cec_version = CEC_OP_CEC_VERSION_1_4, it->vendor_id = CEC_VENDOR_ID_NONE,
         strcpy(it->osd_name, "TV"), it->primary_device_type[0] = CEC_OP_PRIM_DEVTYPE_TV,
         it->log_addr_type[0] = CEC_LOG_ADDR_TYPE_TV, it->features[0][0] = it->features[0][1] = 0);
    GET(fd, CEC_ADAP_G_LOG_ADDRS, struct cec_log_addrs);

    /* The result of a transmission that does not wait is received later. */
    fcntl(fd, F_SETFL, O_NONBLOCK);
    struct cec_msg *poll =
        WITH(fd, CEC_TRANSMIT, struct cec_msg, it->len = 1, it->msg[0] = CEC_LOG_ADDR_PLAYBACK_1,
             it->timeout = it->flags = it->reply = 0);
    fcntl(fd, F_SETFL, 0);
    WITH(fd, CEC_RECEIVE, struct cec_msg, it->timeout = 30000);
    READS(fd, CEC_TRANSMIT, poll, poll->msg[0]);
    WITH(fd, CEC_ADAP_S_LOG_ADDRS, struct cec_log_addrs, it->num_log_addrs = 0);
}

int main(int count, char **paths)
{
    gpio(open_device("/dev/gpiochip0"));
    if (!NEWEST) /* Debian builds that kernel without them. */
        older_gpio(open_device("/dev/gpiochip0"));
    watchdog(open_device("/dev/watchdog0"));
    pulse_per_second();
    cec(open_device("/dev/cec0"));
    if (NEWEST) {
        i2c(open_device(paths[count - 1]));
        ptp(open_device("/dev/ptp0"));
    }
}
