libdefcheck_so_SOURCES += \
	runtime/process/foreign-threads.c \
	runtime/process/foreign-threads.h \
	runtime/process/handover.c \
	runtime/process/handover.h \
	runtime/process/maps.c \
	runtime/process/maps.h \
	runtime/process/memory-owner.c \
	runtime/process/memory-owner.h \
	runtime/process/proc.c \
	runtime/process/proc.h \
	runtime/process/program-elf.c \
	runtime/process/program-file.c \
	runtime/process/program-file.h \
	runtime/process/ptracer.c \
	runtime/process/ptracer.h \
	runtime/process/threads.c \
	runtime/process/threads.h
