# packages: expect
checked expect -c 'log_user 0; spawn sh -c {read word; echo "<$word>"}; send kalo\r
    expect -re <.*>; puts $expect_out(0,string); wait'
