# packages: pkgconf-bin libglib2.0-dev
checked pkgconf --cflags --libs --static gio-2.0
