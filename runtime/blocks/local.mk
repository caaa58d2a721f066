libdefcheck_so_SOURCES += \
	runtime/blocks/block.c \
	runtime/blocks/block.h \
	runtime/blocks/container.h \
	runtime/blocks/custom-blocks.c \
	runtime/blocks/custom-blocks.h
