"""Mounts SOURCE at TARGET as a disk that keeps the case of names and ignores it, as macOS and Windows do."""
import os
import sys

from fusepy import FUSE, Operations

SOURCE, TARGET = sys.argv[1:]


def real(path):
    found = SOURCE
    for name in filter(None, path.split("/")):
        names = os.listdir(found) if os.path.isdir(found) else []
        found = os.path.join(found, next((one for one in names if one.lower() == name.lower()), name))
    return found


class IgnoreCase(Operations):
    use_ns = True

    def getattr(self, path, fh=None):
        stats = os.lstat(real(path))
        plain = {key: getattr(stats, key) for key in ("st_mode", "st_ino", "st_nlink", "st_size", "st_uid", "st_gid")}
        return plain | {key: getattr(stats, f"{key}_ns") for key in ("st_atime", "st_mtime", "st_ctime")}

    def readdir(self, path, fh):
        return [".", "..", *os.listdir(real(path))]

    def rename(self, old, new):
        source, replaced = real(old), real(new)
        os.rename(source, replaced)
        os.rename(replaced, os.path.join(os.path.dirname(replaced), os.path.basename(new)))

    def create(self, path, mode, fi=None):
        return os.open(real(path), os.O_RDWR | os.O_CREAT, mode)

    def open(self, path, flags):
        return os.open(real(path), flags)

    def read(self, path, size, offset, fh):
        return os.pread(fh, size, offset)

    def write(self, path, data, offset, fh):
        return os.pwrite(fh, data, offset)

    def release(self, path, fh):
        os.close(fh)

    def truncate(self, path, length, fh=None):
        os.truncate(real(path), length)

    def chmod(self, path, mode):
        os.chmod(real(path), mode)

    def chown(self, path, uid, gid):
        os.chown(real(path), uid, gid)

    def mkdir(self, path, mode):
        os.mkdir(real(path), mode)

    def rmdir(self, path):
        os.rmdir(real(path))

    def unlink(self, path):
        os.unlink(real(path))


FUSE(IgnoreCase(), TARGET, foreground=True, nothreads=True, use_ino=False, entry_timeout=0, attr_timeout=0)
