# packages: gron
checked gron records.json
