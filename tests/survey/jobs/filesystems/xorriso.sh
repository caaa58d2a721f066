# packages: xorriso
checked xorriso -report_about sorry -outdev disk.iso -map tree / 2>/dev/null
checked xorriso -report_about sorry -osirrox on -indev disk.iso -extract /text restored 2>/dev/null
cksum restored/*
