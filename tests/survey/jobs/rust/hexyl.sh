# packages: hexyl
checked hexyl --length 4096 picture.ppm
