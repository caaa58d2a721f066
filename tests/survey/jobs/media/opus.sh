# packages: opus-tools
checked opusenc --quiet --serial 1 tone.wav tone.opus
checked opusdec --quiet --no-dither tone.opus - | cksum
