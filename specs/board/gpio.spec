# General-purpose pins, in both versions of the interface: drivers/gpio/gpiolib-cdev.c.
include <linux/gpio.h>

fd gpio_chip = class("gpio") || (major >= 0 && path("/dev/gpiochip*"))
fd gpio_lines = anon("gpio-line")
fd gpio_handle = anon("gpio-linehandle", "gpio-event")

shape label = in string[GPIO_MAX_NAME_SIZE - 1]

ioctl GPIO_GET_CHIPINFO_IOCTL on gpio_chip -> out struct gpiochip_info
ioctl GPIO_GET_LINEINFO_UNWATCH_IOCTL on gpio_chip -> in u32

ioctl GPIO_V2_GET_LINEINFO_IOCTL,
      GPIO_V2_GET_LINEINFO_WATCH_IOCTL on gpio_chip -> out struct gpio_v2_line_info {
    in offset, padding
}

# Attributes that are not in use must be zero.
shape line_config = in struct gpio_v2_line_config {
    attrs {
        in mask
        attr {
            in id, padding
            if index < num_attrs && id == GPIO_V2_LINE_ATTR_ID_DEBOUNCE {
                in debounce_period_us
            } else {
                in values
            }
        }
    }
}
ioctl GPIO_V2_GET_LINE_IOCTL on gpio_chip -> struct gpio_v2_line_request {
    in num_lines, event_buffer_size, padding
    offsets: in u32[num_lines]
    consumer: label
    config: line_config
    out .fd
    creates fd .fd
}
ioctl GPIO_V2_LINE_SET_CONFIG_IOCTL on gpio_lines -> line_config
ioctl GPIO_V2_LINE_GET_VALUES_IOCTL on gpio_lines -> struct gpio_v2_line_values { in mask; out bits }

# Only the bits under the mask are read. A byte is the least that can be checked.
ioctl GPIO_V2_LINE_SET_VALUES_IOCTL on gpio_lines -> struct gpio_v2_line_values {
    in mask
    bits: u8[8] { if mask >> index * 8 & 0xff { in value } }
}

ioctl GPIO_GET_LINEINFO_IOCTL,
      GPIO_GET_LINEINFO_WATCH_IOCTL on gpio_chip -> out struct gpioline_info { in line_offset }
ioctl GPIO_GET_LINEHANDLE_IOCTL on gpio_chip -> struct gpiohandle_request {
    in lines, flags
    lineoffsets: in u32[lines]
    if flags & GPIOHANDLE_REQUEST_OUTPUT { default_values: in u8[lines] }
    consumer_label: label
    out .fd
    creates fd .fd
}
ioctl GPIO_GET_LINEEVENT_IOCTL on gpio_chip -> struct gpioevent_request {
    in lineoffset, handleflags, eventflags
    consumer_label: label
    out .fd
    creates fd .fd
}

# A handle does not tell how many lines it has, so only the first value is sure to be read.
ioctl GPIOHANDLE_GET_LINE_VALUES_IOCTL on gpio_handle -> out struct gpiohandle_data
ioctl GPIOHANDLE_SET_LINE_VALUES_IOCTL on gpio_handle -> struct gpiohandle_data { values: in u8[1] }
ioctl GPIOHANDLE_SET_CONFIG_IOCTL on gpio_handle -> struct gpiohandle_config {
    in flags
    if flags & GPIOHANDLE_REQUEST_OUTPUT { default_values: in u8[1] }
    ignore padding
}
