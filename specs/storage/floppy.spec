# Floppy drives: drivers/block/floppy.c. Programs ask any disk, to learn whether it is one.
include <linux/fd.h>
import "../ioctl/drives.spec"

ioctl FDCLRPRM, FDMSGON, FDMSGOFF, FDFMTBEG, FDFMTEND, FDFLUSH, FDWERRORCLR, FDTWADDLE,
      FDEJECT on drive
ioctl FDSETEMSGTRESH, FDRESET on drive: int

ioctl FDGETPRM on drive -> out struct floppy_struct
ioctl FDSETPRM, FDDEFPRM on drive -> in struct floppy_struct { ignore name }
ioctl FDFMTTRK on drive -> in struct format_descr { ignore device }
ioctl FDGETMAXERRS on drive -> out struct floppy_max_errors
ioctl FDSETMAXERRS on drive -> in struct floppy_max_errors
ioctl FDGETDRVPRM on drive -> out struct floppy_drive_params
ioctl FDSETDRVPRM on drive -> in struct floppy_drive_params
ioctl FDGETDRVTYP on drive -> out string[sizeof(floppy_drive_name)]
ioctl FDGETDRVSTAT, FDPOLLDRVSTAT on drive -> out struct floppy_drive_struct
ioctl FDGETFDCSTAT on drive -> out struct floppy_fdc_state
ioctl FDWERRORGET on drive -> out struct floppy_write_errors
