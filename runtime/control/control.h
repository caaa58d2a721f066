/* Serves defcheck-ctl. */
#ifndef DEFCHECK_CONTROL_H
#define DEFCHECK_CONTROL_H

/* Until this is called, every command is answered as busy. */
void dc_control_start(void);

#endif
