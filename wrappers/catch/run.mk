libdefcheck_so_SOURCES += \
	wrappers/catch/descriptors.c \
	wrappers/catch/environment.c \
	wrappers/catch/environment.h \
	wrappers/catch/exec-functions.c \
	wrappers/catch/exec.c \
	wrappers/catch/exit.c \
	wrappers/catch/sandbox.c
