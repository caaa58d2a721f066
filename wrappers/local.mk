WRAPPER_INTERFACE = include/defcheck/wrapper.h include/defcheck/wrapper-inline.h
wrapperincludedir = $(includedir)/defcheck
wrapperinclude_HEADERS = $(WRAPPER_INTERFACE)
