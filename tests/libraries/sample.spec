include "sample.h"
library "libsample.so.1"

shape job = struct job { in id, priority, retries }

function sample_submit, sample_submit_twice, sample_chosen, sample_changed(job -> job)
function sample_send(fd fd, job -> job)
function sample_fill(buffer -> out byte[size] filled ret, size)
function sample_fail(error, result -> out int)
function sample_widen(shift, value, buffer -> out byte[8] filled ret >> 32)

function sample_mix(a, b, c, d, e, f, g, h, i, j, k -> in int, sum -> out u64)
function sample_long_double(a, b -> in int, result -> out int)
function sample_large(a, b, c -> in int, result -> out int)
function sample_pair(a, b -> in int, result -> out int)
function sample_point(a, b, c -> in int, result -> out int)
function sample_sum(kinds -> in string, int first)

function sample_call_back(callback, job -> job, result -> out int)
function sample_allocate(size, result -> out int)

function sample_open() { ret -> struct device { submit: device_submit; ignore * } }
function device_submit(device, job -> job) through struct device.submit

function sample_queue(value) feeds sample_flush
function sample_flush(fd)

library "libabsent.so.1"
function absent_function(int number) returns int
