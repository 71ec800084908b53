# Runs a command in a pseudo-terminal of 100 by 30, relays stdin and stdout, and exits as the command does.
import fcntl, os, select, struct, sys, termios

pid, terminal = os.forkpty()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack('HHHH', 30, 100, 0, 0))
    os.execvp(sys.argv[1], sys.argv[1:])

while True:
    source = select.select([terminal, 0], [], [])[0][0]
    try:
        data = os.read(source, 65536)
    except OSError:
        data = b''
    if not data:
        break
    while data:
        data = data[os.write(1 if source == terminal else terminal, data):]

if source == terminal and not termios.tcgetattr(terminal)[3] & termios.ECHO:
    os.write(1, b'[the terminal was left raw]')
if source == 0:
    os.close(terminal)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
