#include "simulator.h"

#include <linux/ioctl.h>

#include <linux/hiddev.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/iommufd.h>
#include <linux/spi/spidev.h>
#include <linux/usb/tmc.h>
#include <linux/vfio.h>

static void spi(void)
{
    int fd = simulate_device(&(struct device){.class = "spidev", .major = 153});
    char command[2] = {0};
    char reply[4];
    struct spi_ioc_transfer transfers[] = {{.tx_buf = POINTER(command), .len = sizeof command},
                                           {.rx_buf = POINTER(reply), .len = sizeof reply}};
    SYSCALL(SYS_ioctl, fd, SPI_IOC_MESSAGE(2), transfers, NULL);
    READS(command[1], "ioctl(SPI_IOC_MESSAGE)[0].tx_buf");
    READS(transfers[1].speed_hz, "ioctl(SPI_IOC_MESSAGE)[1].speed_hz");
    IGNORES(transfers[1].pad);
    WRITES(reply);
    SYSCALL(SYS_ioctl, fd, SPI_IOC_MESSAGE(1), transfers, NULL);
    LEAVES(reply);
}

static void i2c(void)
{
    int fd = simulate_device(&(struct device){.class = "i2c-dev", .major = 89});
    uint8_t address = 0;
    uint8_t reply[4];
    struct i2c_msg messages[] = {{0x50, 0, 1, &address}, {0x50, I2C_M_RD, sizeof reply, reply}};
    struct i2c_rdwr_ioctl_data exchange = {messages, 2};
    IOCTL(fd, I2C_RDWR, &exchange, NULL);
    READS(address, ".msgs[0].buf");
    READS(messages[1].addr, ".msgs[1].addr");
    IGNORES(reply);
    WRITES(reply);
}

static long two_bytes(void *argument)
{
    struct usbtmc_message *message = argument;
    REPLY(BYTES(&message->transferred, 4), 2);
    REPLY(BYTES(message->message, 2), 0);
    return 0;
}

static void usb_classes(void)
{
    int fd = simulate_device(&(struct device){.path = "/dev/usbtmc0", .major = 180});
    char reply[4];
    struct usbtmc_message message = {.transfer_size = sizeof reply, .message = reply};
    IOCTL(fd, USBTMC_IOCTL_READ, &message, two_bytes);
    LEAVES(reply[2]);

    fd = simulate_device(&(struct device){.path = "/dev/usb/hiddev0", .major = 180, .minor = 96});
    struct hiddev_usage_ref usage = {.report_id = HID_REPORT_ID_UNKNOWN};
    IOCTL(fd, HIDIOCGUSAGE, &usage, NULL);
    READS(usage.usage_code, ".usage_code");
    IGNORES(usage.field_index);
    WRITES(usage.value);
}

static void address_spaces(void)
{
    int fd = simulate_device(&(struct device){.path = "/dev/iommu", .major = 10, .minor = 120});
    char memory[64];
    struct iommu_ioas_map map = {sizeof map, IOMMU_IOAS_MAP_WRITEABLE, .user_va = POINTER(memory),
                                 .length = sizeof memory};
    IOCTL(fd, IOMMU_IOAS_MAP, &map, NULL);
    READS(map.__reserved, ".__reserved");
    WRITES(map.iova);
    WRITES(memory);

    /* A device takes this number for a reset. */
    struct vfio_iommu_type1_dma_map older = {sizeof older, VFIO_DMA_MAP_FLAG_READ, POINTER(memory),
                                             .size = sizeof memory};
    IOCTL(fd, VFIO_IOMMU_MAP_DMA, &older, NULL);
    READS(older.iova, ".iova");
    LEAVES(memory);
    older.flags |= VFIO_DMA_MAP_FLAG_WRITE;
    WRITES(memory);

    int device = simulate_device(&(struct device){.class = "vfio-dev", .major = 240});
    struct vfio_pci_hot_reset reset = {sizeof reset};
    IOCTL(device, VFIO_DEVICE_PCI_HOT_RESET, &reset, NULL);
    READS(reset.count, ".count");
}

void run_scenarios(void)
{
    spi();
    i2c();
    usb_classes();
    address_spaces();
}
