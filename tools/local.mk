bin_PROGRAMS += defcheck
defcheck_SOURCES = \
	$(OPTIONS_CODE) \
	$(SYSCALL_CODE) \
	runtime/base/text.c \
	runtime/process/program-elf.c \
	runtime/process/program-file.c \
	tools/launcher/files.c \
	tools/launcher/launcher.h \
	tools/launcher/main.c \
	tools/launcher/preparations.c \
	tools/launcher/program.c \
	tools/launcher/valgrind-defaults.c
defcheck_CPPFLAGS = $(AM_CPPFLAGS) -D_FILE_OFFSET_BITS=64

bin_PROGRAMS += defcheck-ctl
defcheck_ctl_SOURCES = \
	$(SYSCALL_CODE) \
	runtime/base/text.c \
	runtime/process/proc.c \
	runtime/process/threads.c \
	tools/defcheck-ctl.c
defcheck_ctl_CPPFLAGS = $(defcheck_CPPFLAGS)

dist_man_MANS += docs/man/defcheck.1 docs/man/defcheck-ctl.1
if DEVELOPER_TOOLS
dist_man_MANS += docs/man/defcheck-spec.1
endif

# bash-completion loads the file that is named after the command.
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completions/defcheck completions/defcheck-ctl completions/defcheck-spec
$(completion_DATA): tools/completion.bash
	$(AM_V_GEN)$(MKDIR_P) completions && cat $< >$@
EXTRA_DIST += tools/completion.bash
CLEAN_FOLDERS += completions
