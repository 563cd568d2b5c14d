package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"

	"github.com/trueup/trueup/reconcile"
)

// userName is empty where the system does not know it, as in some containers.
func userName() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return ""
}

// checkRecordable finds out before the first write whether path can take the record.
func checkRecordable(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return errors.New("--record: the name is empty")
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("--record: %s is not a plain file", path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("--record: %w", err)
	}
	draft, err := draftOf(path)
	if err != nil {
		return fmt.Errorf("--record: %w; nothing was written", err)
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

func draftOf(path string) (*os.File, error) {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	return file, err
}

// saveRecord replaces path at once or not at all. What was there may be the only way
// back from an earlier run, so it is kept under another name.
func (a *app) saveRecord(path string, result *reconcile.Result) error {
	record := result.Record()
	if record == nil {
		return nil
	}
	record.User = userName()
	draft, err := draftOf(path)
	if err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	encoder := json.NewEncoder(draft)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(record), draft.Sync(), draft.Close()); err != nil {
		return errors.Join(fmt.Errorf("--record: %w", err), os.Remove(draft.Name()))
	}
	if err = a.setAside(path); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("--record: %w; the record is in %s", err, draft.Name())
	}
	return nil
}

func (a *app) setAside(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return nil
	}
	if old, err := reconcile.ParseRecord(data); err == nil && len(old.Objects) == 0 {
		return nil
	}
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.%d", path, n)
		if _, err := os.Lstat(aside); err != nil {
			a.stderr.printNotice(fmt.Sprintf("the earlier %s is kept as %s", path, aside))
			return os.Rename(path, aside)
		}
	}
}
