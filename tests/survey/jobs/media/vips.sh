# packages: libvips-tools
checked vips gaussblur picture.ppm blurred.png 2
cksum blurred.png
