libdefcheck_so_SOURCES += \
	wrappers/catch/children.c \
	wrappers/catch/children.h \
	wrappers/catch/confinement.c \
	wrappers/catch/descriptor-listings.c \
	wrappers/catch/descriptor-uses.c \
	wrappers/catch/descriptors.c \
	wrappers/catch/descriptors.h \
	wrappers/catch/environment.c \
	wrappers/catch/environment.h \
	wrappers/catch/exec-environment.c \
	wrappers/catch/exec-functions.c \
	wrappers/catch/exec-verdict.c \
	wrappers/catch/exec.c \
	wrappers/catch/exec.h \
	wrappers/catch/exit.c \
	wrappers/catch/filter-verdicts.c \
	wrappers/catch/hidden-descriptors.c \
	wrappers/catch/limits.c \
	wrappers/catch/rights.c \
	wrappers/catch/sandbox.c
