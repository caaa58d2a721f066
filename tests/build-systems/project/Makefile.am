lib_LTLIBRARIES = librecord.la
librecord_la_SOURCES = record.c
librecord_la_LDFLAGS = -no-undefined -Wl,--no-undefined

noinst_PROGRAMS = main
main_SOURCES = main.cc
main_LDADD = librecord.la
main_LDFLAGS = -no-install

# libtool puts a wrapper script in front of this one.
check_PROGRAMS = wrapped
wrapped_SOURCES = main.cc
wrapped_LDADD = librecord.la
TESTS = main wrapped
