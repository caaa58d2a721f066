# packages: vorbis-tools
checked oggenc --quiet --serial 1 tone.wav
checked oggdec --quiet -o - tone.ogg | cksum
