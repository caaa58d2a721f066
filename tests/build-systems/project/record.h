#ifndef RECORD_H
#define RECORD_H

#ifdef __cplusplus
extern "C" {
#endif

struct record {
    int id;
    int flags;
};

/* Returns whether the whole record was written. */
int save_record(int fd, const struct record *record);

#ifdef __cplusplus
}
#endif

#endif
