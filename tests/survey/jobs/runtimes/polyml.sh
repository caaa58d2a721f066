# packages: polyml
echo 'print (Int.toString (foldl op+ 0 (List.tabulate (100000, fn n => n mod 7)))); PolyML.fullGC ();' >sum.sml
checked poly --script sum.sml
