# packages: x264
# With AVX-512, x264's output depends on unset heap bytes: natively, MALLOC_PERTURB_ changes it.
head -c 57600 picture.ppm >frames.yuv
checked x264 --quiet --no-progress --asm sse2 --threads 2 --input-res 80x60 -o clip.264 frames.yuv 2>/dev/null
cksum clip.264
