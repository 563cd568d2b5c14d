// Package devicelock keeps the processes of one machine from working on a device
// at the same time. The trueup command takes the same lock.
//
// The lock is a file in the directory that TRUEUP_LOCK_DIR names, or else in the
// temporary directory. The system drops it when the process ends, however it ends.
package devicelock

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

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

const (
	dirVariable   = "TRUEUP_LOCK_DIR"
	poll          = 20 * time.Millisecond
	longestHolder = 512
)

// ErrLocked means that another run held the lock for as long as we could wait.
var ErrLocked = errors.New("locked")

// Device is any vendor's client.
type Device interface {
	reconcile.Target
	// Address tells the device from others of its vendor.
	Address() string
}

// Options adjust [Acquire].
type Options struct {
	// Purpose is what others are told while they wait, such as "deploy shop".
	Purpose string
	// Waiting is called once if another run has the lock.
	Waiting func(holder string)
}

// Acquire takes the lock on device, and waits for it until ctx ends. It tries
// once even if ctx has ended already.
func Acquire(ctx context.Context, device Device, options Options) (release func(), err error) {
	name := device.Driver().Name() + " " + device.Address()
	digest := sha256.Sum256([]byte(strings.ToLower(name)))
	// The files stay, since removing one would let two runs lock different files of one name.
	base := filepath.Join(cmp.Or(os.Getenv(dirVariable), os.TempDir()), fmt.Sprintf("trueup-%x", digest[:8]))
	unusable := func(err error) error {
		return fmt.Errorf("locking %s: %w; set %s to a directory that you can write", name, err, dirVariable)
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
	if err == nil && !locked && ctx.Err() == nil {
		if options.Waiting != nil {
			options.Waiting(readHolder(holder))
		}
		locked, err = lock.TryLockContext(ctx, poll)
	}
	switch {
	case locked:
		writeHolder(holder, cmp.Or(options.Purpose, filepath.Base(os.Args[0])))
		return func() { _ = lock.Unlock() }, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s is %w by %s", name, ErrLocked, readHolder(holder))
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
	return cmp.Or(printable.Text(line), "another run")
}
