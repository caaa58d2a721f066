if VALGRIND_LIBRARY
abi_PROGRAMS += libdefcheck-valgrind.so
endif

DEVICE_SPEC_OBJECTS = $(filter $(addprefix wrappers/generated/,fs/io.o drm/% ioctl/% rdma/%), \
	$(SPEC_OBJECTS))
libdefcheck_valgrind_so_SOURCES = wrappers/valgrind/backend.c wrappers/valgrind/preload.c \
	$(ENGINE_CODE) $(BASE_CODE) runtime/base/text.c runtime/modules/definitions.c \
	runtime/modules/libc.c
libdefcheck_valgrind_so_CFLAGS = $(IN_PROCESS_CFLAGS)
libdefcheck_valgrind_so_LDADD = $(DEVICE_SPEC_OBJECTS)
libdefcheck_valgrind_so_DEPENDENCIES = $(DEVICE_SPEC_OBJECTS)
libdefcheck_valgrind_so_LDFLAGS = -shared -Wl,-z,now,-z,noexecstack,-z,defs
