# I2C and SMBus adapters: drivers/i2c/i2c-dev.c and i2c-core-smbus.c.
include <linux/i2c.h>
include <linux/i2c-dev.h>

fd i2c = major == 89

ioctl I2C_SLAVE, I2C_SLAVE_FORCE, I2C_TENBIT, I2C_PEC, I2C_RETRIES, I2C_TIMEOUT on i2c: int
ioctl I2C_FUNCS on i2c -> out ulong

ioctl I2C_RDWR on i2c -> in struct i2c_rdwr_ioctl_data {
    msgs -> in struct i2c_msg[nmsgs <= I2C_RDWR_IOCTL_MAX_MSGS ? nmsgs : 0] {
        if flags & I2C_M_RECV_LEN {
            # The first byte is the number of bytes to read beside the block, whose length it becomes.
            buf -> in u8
            buf -> shared byte[len]
        } else if flags & I2C_M_RD {
            buf -> out byte[len]
        } else {
            buf -> in byte[len]
        }
    }
}

shape counted_block = u8 { in value; tail: in byte[min(value, I2C_SMBUS_BLOCK_MAX)] }

# A reply fills the whole union if it is a block.
ioctl I2C_SMBUS on i2c -> struct i2c_smbus_ioctl_data {
    in read_write, size
    let is_read = read_write == I2C_SMBUS_READ
    if size != I2C_SMBUS_QUICK && !(size == I2C_SMBUS_BYTE && is_read) { in command }
    switch size {
        case I2C_SMBUS_BYTE { if is_read { data -> out u8 } }
        case I2C_SMBUS_BYTE_DATA { if is_read { data -> out u8 } else { data -> in u8 } }
        case I2C_SMBUS_WORD_DATA { if is_read { data -> out u16 } else { data -> in u16 } }
        case I2C_SMBUS_PROC_CALL { data -> inout u16 }
        case I2C_SMBUS_BLOCK_DATA, I2C_SMBUS_I2C_BLOCK_BROKEN {
            if is_read { data -> out union i2c_smbus_data } else { data -> counted_block }
        }
        case I2C_SMBUS_I2C_BLOCK_DATA {
            if is_read {
                data -> u8 { inout value; tail: out byte[min(value, I2C_SMBUS_BLOCK_MAX)] }
            } else {
                data -> counted_block
            }
        }
        case I2C_SMBUS_BLOCK_PROC_CALL {
            data -> counted_block
            data -> shared union i2c_smbus_data
        }
    }
}
