# packages: openjdk-17-jdk-headless
# true report: write\(buf\) points to uninitialised.*ProcessImpl_forkAndExec.*Bytes 68-71 of 96
# cause: ProcessBuilder sends its spawn helper a struct from malloc with 4 unset bytes. Memcheck agrees.
# The virtual machine turns faults into the two exceptions.
cat >Count.java <<'END'
import java.nio.file.*;
public class Count {
    static int descend(int n) { return descend(n + 1) + 1; }
    public static void main(String[] arguments) throws Exception {
        System.out.println(Files.readAllLines(Path.of("words.txt")).parallelStream().distinct().count());
        try { descend(0); } catch (StackOverflowError e) { System.out.println("overflow"); }
        try { ((Object)null).hashCode(); } catch (NullPointerException e) { System.out.println("null"); }
        new ProcessBuilder("wc", "words.txt").inheritIO().start().waitFor();
    }
}
END
checked javac -J-XX:TieredStopAtLevel=1 Count.java
checked java Count
