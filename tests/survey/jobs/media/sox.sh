# packages: sox
checked sox -R tone.wav echo.wav gain -6 reverb rate 8k
cksum echo.wav
