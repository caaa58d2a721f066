# packages: perl
checked perl -MDigest::SHA=sha1_hex -MStorable -Mthreads -e '
open my $file, "<", "words.txt" or die;
my %count;
$count{$_}++ for map { split } <$file>;
store \%count, "counts";
print threads->create(sub { sha1_hex(sort keys %{retrieve "counts"}) })->join, "\n";
print `wc -l words.txt`;'
