if DEVELOPER_TOOLS
bin_PROGRAMS += defcheck-merge
dist_man_MANS += docs/man/defcheck-merge.1
endif

defcheck_merge_SOURCES = \
	runtime/base/text.c \
	tools/merge/grouping.c \
	tools/merge/html.c \
	tools/merge/main.c \
	tools/merge/phrases.c \
	tools/merge/reading.c \
	tools/merge/results.h \
	tools/merge/sarif.c \
	tools/merge/text.c \
	tools/reporter/support.c \
	tools/reporter/xml-text.c
defcheck_merge_CPPFLAGS = $(defcheck_reporter_CPPFLAGS) $(JANSSON_CFLAGS)
defcheck_merge_LDADD = $(LIBXML_LIBS) $(JANSSON_LIBS) -liberty
