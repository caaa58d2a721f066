# SPI buses: drivers/spi/spidev.c.
include <linux/spi/spidev.h>

fd spi = major == 153

ioctl SPI_IOC_RD_MODE, SPI_IOC_RD_LSB_FIRST, SPI_IOC_RD_BITS_PER_WORD on spi -> out u8
ioctl SPI_IOC_WR_MODE, SPI_IOC_WR_LSB_FIRST, SPI_IOC_WR_BITS_PER_WORD on spi -> in u8
ioctl SPI_IOC_RD_MODE32, SPI_IOC_RD_MAX_SPEED_HZ on spi -> out u32
ioctl SPI_IOC_WR_MODE32, SPI_IOC_WR_MAX_SPEED_HZ on spi -> in u32

ioctl SPI_IOC_MESSAGE(count) on spi -> struct spi_ioc_transfer[count] {
    in len, speed_hz, delay_usecs, bits_per_word, cs_change, word_delay_usecs
    tx_buf -> in byte[len]
    rx_buf -> out byte[len]
    if tx_buf { in tx_nbits }
    if rx_buf { in rx_nbits }
    ignore pad
}
