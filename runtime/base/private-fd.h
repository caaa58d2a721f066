/*
 * Descriptors that defcheck keeps open inside the program. They have high numbers and close on
 * exec, and to the program's calls they are not open. Async-signal-safe.
 */
#ifndef DEFCHECK_BASE_PRIVATE_FD_H
#define DEFCHECK_BASE_PRIVATE_FD_H

#include "base.h"

/* Must have static storage. Read `number` at each use: it moves when the program wants it. */
struct dc_private_fd {
    atomic_int number; /* 0 while nothing is held */
};

/* Holds a duplicate of `fd`, which stays open. False if no descriptor is free. */
bool dc_private_fd_hold(struct dc_private_fd *slot, int fd);
void dc_private_fd_close(struct dc_private_fd *slot);

/* Holds `fd` itself, which came through exec, if the slot is empty. 0 stands for none. */
void dc_private_fd_adopt(struct dc_private_fd *slot, int fd);

/* INT_MAX if there is none. */
extern atomic_int dc_lowest_private_fd;

/* The lowest private descriptor that is at least `from`, or -1. */
int dc_private_fd_next(unsigned from);

/* Moves the private descriptor `fd`, if there is one, to another number. */
void dc_private_fd_vacate(int fd);

/* Moves them all well above `fd`, as far as the hard limit allows. */
void dc_private_fds_move_beyond(int fd);

/* The program's too, in a process that will only wait from now on. */
void dc_close_all_fds(void);

#endif
