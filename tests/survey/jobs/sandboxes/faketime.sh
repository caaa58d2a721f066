# packages: faketime
checked faketime -f '2001-02-03 04:05:06' date
