# packages: rrdtool
checked rrdtool create load.rrd --start 1000000000 --step 10 DS:load:GAUGE:20:U:U RRA:AVERAGE:0.5:1:10
checked rrdtool update load.rrd 1000000010:1 1000000020:4 1000000030:9
checked rrdtool fetch load.rrd AVERAGE --start 1000000000 --end 1000000030
