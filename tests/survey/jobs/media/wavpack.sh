# packages: wavpack
checked wavpack -q tone.wav
checked wvunpack -q tone.wv -o - | cksum
