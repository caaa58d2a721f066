# packages: mono-runtime mono-mcs
cat >count.cs <<'END'
using System;
class Count {
    static void Main() {
        var lines = System.IO.File.ReadAllLines("words.txt");
        var sorter = new System.Threading.Thread(() => { Array.Sort(lines, StringComparer.Ordinal); GC.Collect(); });
        sorter.Start();
        sorter.Join();
        try { ((string)null).Trim(); } catch (NullReferenceException) { Console.WriteLine(lines[0]); }
    }
}
END
checked mono /usr/lib/mono/4.5/mcs.exe count.cs
checked mono count.exe
