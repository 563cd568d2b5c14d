package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockDirVariable = "TRUEUP_LOCK_DIR"
	lockPoll        = 100 * time.Millisecond
	longestHolder   = 512
)

// lock takes this machine's lock on the device of that name. The system drops it
// when the process ends, however it ends. The files stay, since removing one
// would let two runs lock different files of one name.
func (a *app) lock(ctx context.Context, name, purpose string, timeout time.Duration) (unlock func(), err error) {
	digest := sha256.Sum256([]byte(strings.ToLower(name)))
	base := filepath.Join(cmp.Or(os.Getenv(lockDirVariable), os.TempDir()), fmt.Sprintf("trueup-%x", digest[:8]))
	unusable := func(err error) error {
		return fmt.Errorf("locking %s: %w; set %s to a directory that you can write", name, err, lockDirVariable)
	}
	// The holder has a file of its own because Windows lets nobody read a locked one.
	holder, err := openShared(base + ".holder")
	if err != nil {
		return nil, unusable(err)
	}
	defer holder.Close()
	file, err := openShared(base + ".lock")
	if err != nil {
		return nil, unusable(err)
	}
	_ = file.Close() // nothing was written

	lock := flock.New(base+".lock", flock.SetFlag(os.O_RDWR))
	locked, err := lock.TryLock()
	if err == nil && !locked && timeout > 0 {
		a.stderr.printNotice(fmt.Sprintf("waiting for %s, which is locked by %s", name, readHolder(holder)))
		waiting, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		locked, err = lock.TryLockContext(waiting, lockPoll)
	}
	switch {
	case locked:
		writeHolder(holder, purpose)
		return func() { _ = lock.Unlock() }, nil
	case err == nil, errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%s is locked by %s; --lock-timeout waits for it", name, readHolder(holder))
	}
	return nil, unusable(err)
}

// openShared opens a file that all users of the machine share, in a directory
// where any of them could have put a link under its name.
func openShared(path string) (*os.File, error) {
	const everyone = 0o666
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, everyone)
	if err == nil {
		_ = file.Chmod(everyone) // past the umask, where the file system has modes
		return file, nil
	}
	if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	named, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if file, err = os.OpenFile(path, os.O_RDWR, 0); err != nil {
		return nil, err
	}
	if opened, err := file.Stat(); err != nil || !named.Mode().IsRegular() || !os.SameFile(named, opened) {
		_ = file.Close()
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	return file, nil
}

// writeHolder ignores failure: the note is a courtesy, and the lock holds without it.
func writeHolder(file *os.File, purpose string) {
	name := "unknown"
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	_ = file.Truncate(0)
	_, _ = fmt.Fprintf(file, "%s (pid %d, user %s, since %s)\n", purpose, os.Getpid(), name, time.Now().Format(time.DateTime))
}

func readHolder(file *os.File) string {
	text, _ := io.ReadAll(io.NewSectionReader(file, 0, longestHolder))
	line, _, _ := strings.Cut(string(text), "\n")
	return cmp.Or(line, "another run")
}
