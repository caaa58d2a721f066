# packages: python3
checked python3 -c '
import faulthandler, os, signal
faulthandler.enable()
for number in signal.SIGURG, signal.SIGSYS, signal.SIGRTMAX:
    signal.signal(number, lambda number, frame: print("caught", number))
    signal.raise_signal(number)
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals() - {signal.SIGTERM})
signal.setitimer(signal.ITIMER_REAL, 0.01)
print(signal.sigwait([signal.SIGALRM]), os.listdir("tree/text").count("words.txt"))'
