WRAPPER_HEADERS = include/defcheck/wrapper.h include/defcheck/wrapper-inline.h
wrapperincludedir = $(includedir)/defcheck
wrapperinclude_HEADERS = $(WRAPPER_HEADERS)
