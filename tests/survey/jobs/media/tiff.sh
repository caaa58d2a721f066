# packages: libtiff-tools
checked ppm2tiff picture.ppm picture.tiff
checked tiffcp -c zip -t picture.tiff tiled.tiff
cksum tiled.tiff
