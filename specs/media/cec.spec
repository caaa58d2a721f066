# HDMI's control channel: drivers/media/cec/core/cec-api.c and cec-adap.c.
include <linux/ioctl.h>
include <linux/cec.h>

fd cec = class("cec") || (major >= 0 && path("/dev/cec*"))

ioctl CEC_ADAP_G_CAPS on cec -> out struct cec_caps
ioctl CEC_ADAP_G_CONNECTOR_INFO on cec -> out struct cec_connector_info
ioctl CEC_ADAP_G_PHYS_ADDR on cec -> out u16
ioctl CEC_ADAP_S_PHYS_ADDR on cec -> in u16
ioctl CEC_G_MODE on cec -> out u32
ioctl CEC_S_MODE on cec -> in u32
ioctl CEC_DQEVENT on cec -> out struct cec_event

const FEATURE_BYTES = 12
ioctl CEC_ADAP_G_LOG_ADDRS on cec -> out struct cec_log_addrs
ioctl CEC_ADAP_S_LOG_ADDRS on cec -> out struct cec_log_addrs {
    in num_log_addrs
    if num_log_addrs { in flags, cec_version }
    if num_log_addrs && !(flags & CEC_LOG_ADDRS_FL_CDC_ONLY) {
        in vendor_id
        osd_name: in string[sizeof(osd_name) - 1]
        primary_device_type: in u8[num_log_addrs]
        log_addr_type: in u8[num_log_addrs]
        if cec_version >= CEC_OP_CEC_VERSION_2_0 { all_device_types: in u8[num_log_addrs] }
        # Each address has two operands, of a byte or more.
        features: u16[num_log_addrs] step FEATURE_BYTES { in value }
    }
}

ioctl CEC_TRANSMIT on cec -> out struct cec_msg {
    in len, timeout, flags, reply
    msg: in u8[len]
}
ioctl CEC_RECEIVE on cec -> out struct cec_msg { shared timeout }
